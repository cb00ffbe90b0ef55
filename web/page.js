// The page: it loads the editor into a worker, passes on what the user does, and starts a new worker if that one fails.
import { element } from "./elements.js";
import { Keyboard } from "./keyboard.js";
import { enrolTab, fetchProgram, isolate, missingAbility } from "./loading.js";
import { Picker } from "./picker.js";
import { listenToPointer } from "./pointer.js";
import { copy, download, linkInAddress, putLinkInAddress } from "./sharing.js";
import { Store } from "./store.js";

/** @import { Fields, Files, FromWorker, Size, Start, State, ToWorker, WayBack } from "./messages.js" */

const MOST_CORES = 8; // Each thread is a worker, with megabytes of its own.
const MOST_GIBIBYTES = 4; // All that 32 bits can address.
const MOST_LOG_LINES = 200;
const MOST_FAILURES_A_MINUTE = 3;
const RESTART_MS = 500; // A browser whose graphics process has ended needs a moment for the next.

const stage = element("stage", HTMLElement);
const field = element("keyboard", HTMLTextAreaElement);

/**
 * @param {"loading" | "failed"} state
 * @param {string} text
 */
function showCurtain(state, text) {
  document.body.dataset.state = state;
  element("status", HTMLElement).textContent = text;
}

/** @returns {Size} */
function sizeNow() {
  const { width, height } = stage.getBoundingClientRect();
  const density = devicePixelRatio;
  const isFullScreen = Boolean(document.fullscreenElement);
  return { type: "size", width: Math.round(width * density), height: Math.round(height * density), density, isFullScreen };
}

/**
 * For screen readers, since the editor's own notices are pixels.
 * @param {string} text
 * @param {boolean} isError
 */
function writeToLog(text, isError) {
  const log = element("log", HTMLElement);
  const line = log.appendChild(document.createElement("p"));
  line.textContent = text;
  line.classList.toggle("error", isError);
  if (log.childElementCount > MOST_LOG_LINES) log.firstElementChild?.remove();
}

class Page {
  #store;
  #constants;
  #picker = new Picker(
    (folder, files, areData) => this.#takeFiles(folder, files, areData),
    (text) => this.notify(text, true),
  );
  /** @type {Worker | undefined} */
  #worker;
  /** @type {State | undefined} */
  #state;
  /** @type {WayBack | undefined} */
  #wayBack;
  /** The number of the work that the address's link stands for. */
  #linkedWork = 1;
  #sent = 0;
  #heard = 0;
  #storing = 0;
  /** When workers have failed. @type {number[]} */
  #failures = [];

  /**
   * @param {Store} store
   * @param {Pick<Start, "program" | "tab" | "openTabs" | "cores" | "mostBytes">} constants
   */
  constructor(store, constants) {
    this.#store = store;
    this.#constants = constants;
    const send = this.#send.bind(this);
    listenToPointer(stage, new Keyboard(field, send), send);
    stage.addEventListener("pointerdown", () => field.focus());
    for (const dialog of document.querySelectorAll("dialog")) dialog.addEventListener("close", () => field.focus());
    new ResizeObserver(() => send(sizeNow())).observe(stage);
    this.#followDensity();
    document.addEventListener("visibilitychange", () => send({ type: "visible", isVisible: !document.hidden }));
    addEventListener("hashchange", () => this.#followLink(linkInAddress()));
    addEventListener("beforeunload", (event) => this.#state?.isUnsaved && event.preventDefault());
  }

  /** @param {Pick<Start, "link" | "wayBack">} work */
  start(work) {
    const view = document.createElement("canvas");
    stage.replaceChildren(view);
    const canvas = view.transferControlToOffscreen();
    const worker = (this.#worker = new Worker("worker.js", { type: "module" }));
    worker.onmessage = (event) => this.#receive(event.data);
    worker.onerror = (event) => this.#restart(event.message || "The editor's files could not be fetched");
    /** @type {Start} */
    const start = { type: "start", canvas, files: this.#store.files, size: sizeNow(), ...this.#constants, ...work };
    worker.postMessage(start, [canvas]);
    this.#sent = this.#heard = 0;
    this.#send({ type: "visible", isVisible: !document.hidden });
    field.focus();
  }

  /**
   * @param {string} text
   * @param {boolean} isError
   */
  notify(text, isError) {
    this.#send({ type: "notice", text, isError });
  }

  /** @param {ToWorker} message */
  #send(message) {
    this.#worker?.postMessage(message);
    ++this.#sent;
    this.#showState();
  }

  // A window that moves to another display keeps its size.
  #followDensity() {
    const changed = () => {
      this.#send(sizeNow());
      this.#followDensity();
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, { once: true });
  }

  /** @param {Fields | undefined} fields */
  #followLink(fields) {
    if (!fields) return;
    this.#linkedWork = (this.#state?.work ?? 0) + 1;
    this.#send({ type: "link", fields });
  }

  /**
   * @param {string} folder
   * @param {Files} files
   * @param {boolean} areData
   */
  #takeFiles(folder, files, areData) {
    for (const [path, file] of files) if (!this.#store.files.has(path)) this.#store.files.set(path, file);
    this.#send({ type: "mount", files });
    this.#send({ type: "picked", folder, areData });
  }

  /** @param {FromWorker} message */
  #receive(message) {
    switch (message.type) {
      case "state":
        return this.#takeState(message);
      case "heard":
        this.#heard = message.heard;
        return this.#showState();
      case "wayBack":
        this.#wayBack = message;
        return;
      case "store":
        return this.#keep(message.files, message.removed);
      case "said":
        return writeToLog(message.text, message.isError);
      case "cursor":
        stage.style.cursor = message.name;
        return;
      case "copy":
        return copy(message.text);
      case "link":
        return this.#copyLink(message.fields);
      case "askForFiles":
        return this.#picker.ask(message.areData);
      case "download":
        return download(message.name, message.blob);
      case "toggleFullScreen":
        return document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
      case "failure":
        return this.#restart(message.text);
    }
  }

  /** @param {State} state */
  #takeState(state) {
    this.#state = state;
    document.title = state.title || "Orogen";
    if (state.work > this.#linkedWork && location.hash) putLinkInAddress();
  }

  // Until its first frame, the editor shows no progress of its own.
  #showState() {
    if (!this.#worker || !this.#state?.title || this.#heard === 0) return;
    const isSettled = this.#state.isSettled && this.#heard === this.#sent && this.#storing === 0;
    const state = isSettled ? "settled" : "busy";
    if (document.body.dataset.state !== state) document.body.dataset.state = state;
  }

  /**
   * @param {Files} files
   * @param {string[]} removed
   */
  async #keep(files, removed) {
    ++this.#storing;
    try {
      await this.#store.write(files, removed);
    } catch (error) {
      this.notify(`The browser would not store your work (${error}), so a reload would lose it. Save it soon.`, true);
    }
    --this.#storing;
    this.#showState();
  }

  /** @param {Fields} fields */
  async #copyLink(fields) {
    this.#linkedWork = this.#state?.work ?? 0;
    putLinkInAddress(fields);
    if (await copy(location.href)) this.notify("The link is on the clipboard", false);
  }

  /**
   * The journal is on this side, so the next worker has all that the last one had.
   * @param {string} cause
   */
  #restart(cause) {
    if (!this.#worker) return;
    this.#worker.onmessage = null;
    this.#worker.terminate();
    this.#worker = undefined;
    this.#failures = [...this.#failures, Date.now()].filter((time) => Date.now() - time < 60_000);
    if (this.#failures.length >= MOST_FAILURES_A_MINUTE) {
      return showCurtain("failed", `${cause}. Unsaved work is kept in this browser: reload the page to get it back.`);
    }
    showCurtain("loading", `${cause}. Bringing your work back`);
    setTimeout(() => {
      this.start(this.#wayBack ? { wayBack: this.#wayBack } : { link: linkInAddress() });
      this.notify(`${cause}, so the editor has started again with your work`, true);
    }, RESTART_MS);
  }
}

async function load() {
  await isolate();
  const store = new Store();
  const [program, storeError] = await Promise.all([
    fetchProgram(element("progress", HTMLProgressElement)),
    store.open().catch(String),
  ]);
  showCurtain("loading", "Starting the editor");
  const { tab, openTabs } = await enrolTab();
  const tidyError = openTabs.length === 1 ? await store.tidy().catch(String) : undefined;
  // Past the device's memory the system would end the tab, where a refusal only ends one step.
  const { deviceMemory = MOST_GIBIBYTES } = /** @type {{ deviceMemory?: number }} */ (navigator);
  const mostBytes = Math.min(deviceMemory, MOST_GIBIBYTES) * 2 ** 30;
  const cores = Math.min(navigator.hardwareConcurrency, MOST_CORES);
  const page = new Page(store, { program, tab, openTabs, cores, mostBytes });
  page.start({ link: linkInAddress() });
  const error = storeError ?? tidyError;
  if (error) page.notify(`This browser stores nothing for the page (${error}), so a reload would lose your work`, true);
}

const missing = missingAbility();
if (missing) showCurtain("failed", missing);
else load().catch((error) => showCurtain("failed", `The editor could not start: ${error.message}.`));
