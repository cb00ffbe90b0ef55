// The files that outlive a worker, and those of them that outlive the page, in IndexedDB.
import { FILES, HOME } from "./folders.js";

/** @import { Files } from "./messages.js" */

const VERSION = 1;
const TABLE = "files";
const NEW_MAP_OR_PICK = new RegExp(`^(${HOME}/orogen/work/new-[^/]+|${FILES}/[^/]+)/`);

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export class Store {
  /** With the game data, which is only pointed to. @type {Files} */
  files = new Map();
  /** @type {IDBDatabase | undefined} */
  #database;

  async open() {
    const request = indexedDB.open("orogen", VERSION);
    request.onupgradeneeded = () => request.result.createObjectStore(TABLE);
    this.#database = await resultOf(request);
    const table = this.#database.transaction(TABLE).objectStore(TABLE);
    const [paths, files] = await Promise.all([resultOf(table.getAllKeys()), resultOf(table.getAll())]);
    paths.forEach((path, index) => this.files.set(String(path), files[index]));
  }

  /**
   * All of it is stored, or none.
   * @param {Files} files
   * @param {string[]} removed
   * @returns {Promise<void>}
   */
  async write(files, removed) {
    for (const [path, file] of files) this.files.set(path, file);
    for (const path of removed) this.files.delete(path);
    if (!this.#database) return;
    const transaction = this.#database.transaction(TABLE, "readwrite");
    for (const [path, file] of files) transaction.objectStore(TABLE).put(file, path);
    for (const path of removed) transaction.objectStore(TABLE).delete(path);
    transaction.commit();
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
  }

  /** Removes the maps that neither a journal nor the list of recent files names. No other tab may be open. */
  async tidy() {
    const lists = [...this.files].filter(([path]) => path.startsWith(HOME) && !NEW_MAP_OR_PICK.test(path));
    const named = (await Promise.all(lists.map(([, { blob }]) => blob.text()))).join();
    const forgotten = [...this.files.keys()].filter((path) => !named.includes(NEW_MAP_OR_PICK.exec(path)?.[1] ?? ""));
    await this.write(new Map(), forgotten);
  }
}
