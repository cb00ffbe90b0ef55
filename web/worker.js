// Runs the editor off the page's thread, so that no work of its can freeze the tab.
import { Disk } from "./disk.js";
import createEditor from "./editor.js";
import { HOME } from "./folders.js";

/** @import { Editor } from "./editor.js" */
/** @import { FromEditor, FromWorker, Size, Start, Stepped, ToEditor, ToWorker } from "./messages.js" */

const PAGE_BYTES = 64 << 10;
const FIRST_BYTES = 64 << 20; // As packaging/web/program.cmake links it.
const HIDDEN_FRAME_MS = 250; // A hidden tab has no animation frames, yet its work must go on.

/** @param {FromWorker} message */
function tell(message) {
  postMessage(message);
}

/** @param {unknown} cause */
function fail(cause) {
  tell({ type: "failure", text: cause instanceof Error ? cause.message : String(cause) });
}

/**
 * @param {Start} start
 * @returns {Promise<Editor>}
 */
function load(start) {
  return createEditor({
    // A thread can start at once only if its worker exists: parallel loops, streamed tiles, and the queues of jobs.
    threads: start.cores + Math.min(start.cores, 4) + 4,
    wasmMemory: new WebAssembly.Memory({
      initial: FIRST_BYTES / PAGE_BYTES,
      maximum: start.mostBytes / PAGE_BYTES,
      shared: true,
    }),
    instantiateWasm(imports, done) {
      WebAssembly.instantiate(start.program, imports).then((instance) => done(instance, start.program), fail);
    },
    preRun: [
      ({ ENV }) => {
        ENV.XDG_CONFIG_HOME = HOME;
        ENV.OROGEN_CORES = String(start.cores);
        ENV.OROGEN_TAB = String(start.tab);
        ENV.OROGEN_OPEN_TABS = ` ${start.openTabs.join(" ")} `;
      },
    ],
  });
}

class Loop {
  #editor;
  #canvas;
  #gl;
  #disk;
  /** @type {ToEditor[]} */
  #messages = [];
  #heard = 0;
  #isVisible = true;
  /** Ends the wait for something to happen. */
  #wake = () => {};

  /**
   * @param {Editor} editor
   * @param {OffscreenCanvas} canvas
   * @param {WebGL2RenderingContext} gl
   */
  constructor(editor, canvas, gl) {
    this.#editor = editor;
    this.#canvas = canvas;
    this.#gl = gl;
    this.#disk = new Disk(editor.FS, HOME, (file) => this.#messages.push({ type: "unreadable", file }));
    editor.GL.makeContextCurrent(editor.GL.registerContext(gl, { majorVersion: 2 }));
  }

  /** @param {Exclude<ToWorker, Start>} message */
  receive(message) {
    if (message.type === "mount") this.#disk.mount(message.files);
    else if (message.type === "visible") this.#isVisible = message.isVisible;
    else this.#messages.push(message);
    ++this.#heard;
    this.#wake();
  }

  /** @param {Start} start */
  async run({ files, size, link, wayBack }) {
    this.#disk.mount(files);
    this.#resize(size);
    let stepped = this.#call("orogen_start", { size, link, wayBack });
    for (;;) {
      const secondsBehind = stepped.hasDrawn ? await this.#untilDrawn() : 0;
      if (stepped.wait > 0 && this.#messages.length === 0) await this.#untilWoken(stepped.wait);
      if (stepped.wait === 0 || stepped.hasDrawn) await this.#untilNextFrame();
      const messages = this.#messages.splice(0);
      for (const message of messages) if (message.type === "size") this.#resize(message);
      stepped = this.#call("orogen_step", { messages, secondsBehind });
    }
  }

  /** @param {Size} size */
  #resize({ width, height }) {
    Object.assign(this.#canvas, { width, height });
  }

  /**
   * @param {string} name
   * @param {object} argument
   * @returns {Stepped}
   */
  #call(name, argument) {
    /** @type {Stepped} */
    const stepped = JSON.parse(this.#editor.ccall(name, "string", ["string"], [JSON.stringify(argument, wellFormed)]));
    // First, so that the page never hears that all has settled before it has the journal.
    const { files, removed } = this.#disk.changesAtHome();
    if (files.size + removed.length > 0) tell({ type: "store", files, removed });
    if (this.#gl.isContextLost()) throw new Error("The browser took the graphics context away");
    if (stepped.failure) throw new Error(stepped.failure);
    for (const message of stepped.messages) this.#answer(message);
    tell({ type: "heard", heard: this.#heard });
    return stepped;
  }

  /** @param {FromEditor} message */
  #answer(message) {
    if (message.type === "keep") {
      tell({ type: "store", files: this.#disk.keep(message.folder, message.files), removed: [] });
    } else if (message.type === "download") {
      const name = message.file.slice(message.file.lastIndexOf("/") + 1);
      tell({ type: "download", name, blob: this.#disk.blobOf(message.file) });
      for (const path of message.spent) this.#disk.remove(path);
    } else {
      tell(message);
    }
  }

  /**
   * Frames that piled up on a slow card would each show an older mouse.
   * @returns {Promise<number>} Seconds.
   */
  async #untilDrawn() {
    const gl = this.#gl;
    const began = performance.now();
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();
    while (fence && gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED) {
      await new Promise((resolve) => setTimeout(resolve, 1));
    }
    gl.deleteSync(fence);
    return (performance.now() - began) / 1000;
  }

  /**
   * @param {number} milliseconds
   * @returns {Promise<void>}
   */
  #untilWoken(milliseconds) {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, milliseconds);
      this.#wake = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }

  /** @returns {Promise<void>} */
  #untilNextFrame() {
    return new Promise((resolve) => {
      setTimeout(resolve, HIDDEN_FRAME_MS);
      if (this.#isVisible) requestAnimationFrame(() => resolve());
    });
  }
}

/**
 * Half a surrogate pair, as in a clipboard that was cut short, has no UTF-8.
 * @param {string} _key
 * @param {unknown} value
 * @returns {unknown}
 */
function wellFormed(_key, value) {
  return typeof value === "string" ? value.toWellFormed() : value;
}

/** @param {Start} start */
async function run(start) {
  /** @type {Exclude<ToWorker, Start>[]} */
  const early = [];
  onmessage = (event) => early.push(event.data);
  // The renderer has its own depth and its own smoothing, and gives the canvas a finished picture.
  const gl = start.canvas.getContext("webgl2", {
    alpha: false,
    antialias: false,
    depth: false,
    powerPreference: "high-performance",
  });
  if (!gl) throw new Error("The browser gave no WebGL2 context");
  start.canvas.addEventListener("webglcontextlost", () => fail("The browser took the graphics context away"));
  const loop = new Loop(await load(start), start.canvas, gl);
  for (const message of early) loop.receive(message);
  onmessage = (event) => loop.receive(event.data);
  await loop.run(start);
}

onmessage = (event) => run(event.data).catch(fail);
