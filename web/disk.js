// The editor's file system, in its worker: the user's files read in place, and its own files handed to the page.

/** @import { FileSystem, Node } from "./editor.js" */
/** @import { Files } from "./messages.js" */

const BLOCK_BYTES = 256 << 10;
const MOST_BLOCKS = 128;
// Of the files that came with a map, such as its textures. Past either, only the map's own are stored.
const MOST_KEPT_BYTES = 128 << 20;
const MOST_KEPT_FILES = 2000;
// As Emscripten numbers them.
const EIO = 29;
const EROFS = 69;

export class Disk {
  #fs;
  #home;
  #onUnreadable;
  #reader = new FileReaderSync();
  /** Of the files that are read in place. @type {WeakMap<Node, Blob>} */
  #blobs = new WeakMap();
  /** The most recently used is last. @type {{ blob: Blob, index: number, bytes: Int8Array }[]} */
  #blocks = [];
  /** Of the files at home, as the page last heard of them. @type {Map<string, string>} */
  #stamps = new Map();

  /**
   * @param {FileSystem} fs
   * @param {string} home The folder of the settings and the journals.
   * @param {(path: string) => void} onUnreadable Hears once of each file that has changed since it was picked.
   */
  constructor(fs, home, onUnreadable) {
    this.#onUnreadable = onUnreadable;
    this.#fs = fs;
    this.#home = home;
    fs.mkdirTree(home);
  }

  /** @param {Files} files */
  mount(files) {
    for (const [path, { blob, modified }] of files) {
      if (this.#node(path)) continue;
      this.#fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      const node = this.#fs.create(path);
      const isOwn = path.startsWith(`${this.#home}/`);
      if (isOwn) this.#fs.writeFile(path, new Uint8Array(this.#reader.readAsArrayBuffer(blob)));
      else this.#readInPlace(path, node, blob);
      node.mtime = modified;
      if (isOwn) this.#stamps.set(path, stampOf(node));
    }
  }

  /** @returns {{ files: Files, removed: string[] }} What has changed at home since the last call. */
  changesAtHome() {
    const nodes = this.#filesBelow(this.#home);
    const removed = [...this.#stamps.keys()].filter((path) => !nodes.has(path));
    for (const path of removed) this.#stamps.delete(path);
    /** @type {Files} */
    const files = new Map();
    for (const [path, node] of nodes) {
      const isHalfWritten = path.includes("/.");
      if (isHalfWritten || this.#stamps.get(path) === stampOf(node)) continue;
      this.#stamps.set(path, stampOf(node));
      files.set(path, { blob: this.blobOf(path), modified: node.mtime });
    }
    return { files, removed };
  }

  /**
   * Copies a map's files, which are read from the copies from now on: the user may soon save over the originals.
   * @param {string} folder That the map came in.
   * @param {string[]} own
   * @returns {Files}
   */
  keep(folder, own) {
    const nodes = [...this.#filesBelow(folder)];
    const bytes = nodes.reduce((sum, [, node]) => sum + node.usedBytes, 0);
    const keepsAll = bytes <= MOST_KEPT_BYTES && nodes.length <= MOST_KEPT_FILES;
    /** @type {Files} */
    const files = new Map();
    for (const [path, node] of nodes) {
      if (!keepsAll && !own.includes(path)) continue;
      let blob = this.blobOf(path);
      if (blob instanceof File) blob = new Blob([this.#reader.readAsArrayBuffer(blob)]);
      this.#readInPlace(path, node, blob);
      files.set(path, { blob, modified: node.mtime });
    }
    return files;
  }

  /**
   * @param {string} path
   * @returns {Blob}
   */
  blobOf(path) {
    const node = this.#node(path);
    return (node && this.#blobs.get(node)) ?? new Blob([this.#fs.readFile(path)]);
  }

  /** @param {string} path A file or a folder, if it is there. */
  remove(path) {
    const node = this.#node(path);
    if (!node) return;
    if (!this.#fs.isDir(node.mode)) return this.#fs.unlink(path);
    for (const name of Object.keys(node.contents ?? {})) this.remove(`${path}/${name}`);
    this.#fs.rmdir(path);
  }

  /**
   * @param {string} path
   * @returns {Node | null}
   */
  #node(path) {
    return this.#fs.analyzePath(path).object;
  }

  /**
   * @param {string} folder
   * @returns {Map<string, Node>}
   */
  #filesBelow(folder) {
    const files = new Map();
    /** @type {(path: string, node: Node | null) => void} */
    const visit = (path, node) => {
      if (!node) return;
      if (!this.#fs.isDir(node.mode)) files.set(path, node);
      else for (const [name, entry] of Object.entries(node.contents ?? {})) visit(`${path}/${name}`, entry);
    };
    visit(folder, this.#node(folder));
    return files;
  }

  /**
   * @param {string} path
   * @param {Node} node
   * @param {Blob} blob
   */
  #readInPlace(path, node, blob) {
    let hasFailed = false;
    this.#blobs.set(node, blob);
    node.contents = null;
    node.usedBytes = blob.size;
    node.stream_ops = {
      ...node.stream_ops,
      read: (_stream, heap, offset, length, position) => {
        try {
          const bytes = this.#read(blob, position, Math.min(position + length, blob.size));
          heap.set(bytes, offset);
          return bytes.length;
        } catch {
          if (!hasFailed) this.#onUnreadable(path);
          hasFailed = true;
          throw new this.#fs.ErrnoError(EIO);
        }
      },
      write: () => {
        throw new this.#fs.ErrnoError(EROFS);
      },
    };
  }

  /**
   * Each read of a blob is a trip to another process, and archives are read in small pieces.
   * @param {Blob} blob
   * @param {number} start
   * @param {number} end
   * @returns {Int8Array}
   */
  #read(blob, start, end) {
    if (start >= end) return new Int8Array();
    const index = Math.floor(start / BLOCK_BYTES);
    const first = index * BLOCK_BYTES;
    if (end > first + BLOCK_BYTES) return this.#fetch(blob, start, end);
    const known = this.#blocks.findLastIndex((block) => block.blob === blob && block.index === index);
    const [block = { blob, index, bytes: this.#fetch(blob, first, first + BLOCK_BYTES) }] =
      known < 0 ? [] : this.#blocks.splice(known, 1);
    if (this.#blocks.push(block) > MOST_BLOCKS) this.#blocks.shift();
    return block.bytes.subarray(start - first, end - first);
  }

  /**
   * @param {Blob} blob
   * @param {number} start
   * @param {number} end
   * @returns {Int8Array}
   */
  #fetch(blob, start, end) {
    return new Int8Array(this.#reader.readAsArrayBuffer(blob.slice(start, end)));
  }
}

/**
 * @param {Node} node
 * @returns {string}
 */
function stampOf(node) {
  return `${node.mtime} ${node.usedBytes}`;
}
