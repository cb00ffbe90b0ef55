// Files that the user picks or drops. They are only pointed to here, and read as the editor needs them.
import { element } from "./elements.js";
import { FILES } from "./folders.js";

/** @import { Files } from "./messages.js" */
/** @typedef {[path: string, file: File][]} Picked */

const WORDS = {
  map: {
    title: "Open a map",
    help: "A map of any of the four games, as one file, several, a folder or a zip. Elevation files open too.",
  },
  data: {
    title: "Add game data",
    help: "A game's folder, or its MPQ and PK3 archives. Only what a map needs is read, and none of it is stored.",
  },
};

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<Picked>}
 */
async function filesIn(entry) {
  if (entry.isFile) {
    /** @type {File} */
    const file = await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject));
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {Picked[]} */
  const found = [];
  for (;;) {
    /** A hundred at a time. @type {FileSystemEntry[]} */
    const entries = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (entries.length === 0) return found.flat();
    found.push(...(await Promise.all(entries.map(filesIn))));
  }
}

/**
 * The same files get the same folder, so a journal finds its game data once that is picked again.
 * @param {Picked} picked
 * @returns {Promise<{ folder: string, files: Files }>}
 */
async function placed(picked) {
  const facts = picked.map(([path, file]) => `${path} ${file.size} ${file.lastModified}`).sort();
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(facts.join("\n")));
  const folder = `${FILES}/${new DataView(digest).getBigUint64(0).toString(16).padStart(16, "0")}`;
  const files = new Map(picked.map(([path, blob]) => [`${folder}/${path}`, { blob, modified: blob.lastModified }]));
  return { folder, files };
}

export class Picker {
  #dialog = element("picker", HTMLDialogElement);
  #areData = false;
  #take;
  #complain;

  /**
   * @param {(folder: string, files: Files, areData: boolean) => void} take
   * @param {(text: string) => void} complain
   */
  constructor(take, complain) {
    this.#take = take;
    this.#complain = complain;
    for (const name of ["files", "folder"]) {
      const input = element(name, HTMLInputElement);
      element(`pick-${name}`, HTMLButtonElement).addEventListener("click", () => input.click());
      input.addEventListener("change", () => {
        this.#deliver([...(input.files ?? [])].map((file) => [file.webkitRelativePath || file.name, file]));
        input.value = "";
      });
    }
    element("pick-nothing", HTMLButtonElement).addEventListener("click", () => this.#dialog.close());
    this.#listenToDrops();
  }

  /** @param {boolean} areData */
  ask(areData) {
    this.#areData = areData;
    const { title, help } = areData ? WORDS.data : WORDS.map;
    element("picker-title", HTMLElement).textContent = title;
    element("picker-help", HTMLElement).textContent = help;
    this.#dialog.showModal();
  }

  #listenToDrops() {
    const { classList } = document.body;
    addEventListener("dragover", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      classList.add("dropping");
    });
    addEventListener("dragleave", () => classList.remove("dropping"));
    addEventListener("drop", (event) => {
      event.preventDefault();
      classList.remove("dropping");
      // The items are gone once this event is over.
      const entries = [...(event.dataTransfer?.items ?? [])].flatMap((item) => item.webkitGetAsEntry() ?? []);
      this.#deliver(Promise.all(entries.map(filesIn)).then((lists) => lists.flat()));
    });
  }

  /** @param {Picked | Promise<Picked>} listing */
  async #deliver(listing) {
    const areData = this.#dialog.open && this.#areData;
    this.#dialog.close();
    try {
      const picked = await listing;
      if (picked.length === 0) return this.#complain("There is no file in that");
      const { folder, files } = await placed(picked);
      this.#take(folder, files, areData);
    } catch (error) {
      this.#complain(`The browser could not read that: ${error}`);
    }
  }
}
