// Keys, typed text and pastes, for the editor. The browser keeps every shortcut that is not the editor's.

/** @import { Modifiers, ToEditor } from "./messages.js" */

// With Ctrl, or Cmd on a Mac.
const OWN_LETTERS = "acesovxyz";
const OWN_KEYS = /^(Arrow|Home|End|Backspace|Delete|Enter)/;
// Full screen, the developer's tools, and what a keyboard has for media.
const BROWSERS_KEYS = /^(F[7-9]|F\d\d|Audio|Browser|Launch|Media|Print)/;

/**
 * @param {KeyboardEvent | MouseEvent} event
 * @returns {Modifiers}
 */
function modifiersOf(event) {
  // Windows reports AltGr as Ctrl and Alt, but it only picks another character.
  const isAltGraph = event.getModifierState("AltGraph");
  return {
    control: (event.ctrlKey && !isAltGraph) || event.metaKey,
    shift: event.shiftKey,
    alt: event.altKey && !isAltGraph,
  };
}

/**
 * @param {KeyboardEvent} event
 * @returns {string} The one on the key, or where that is not Latin, the one that an American keyboard has there.
 */
function letterOf({ key, code }) {
  const isLatin = /^[ -~]$/.test(key);
  return (isLatin ? key : (/^Key(.)$/.exec(code)?.[1] ?? "")).toLowerCase();
}

export class Keyboard {
  #send;
  /** @type {Modifiers} */
  #modifiers = { control: false, shift: false, alt: false };
  /** What each held key meant, by its place. @type {Map<string, string>} */
  #held = new Map();
  /** A slip onto another key must not then open a bookmark. */
  isDragging = false;

  /**
   * @param {HTMLTextAreaElement} field
   * @param {(message: ToEditor) => void} send
   */
  constructor(field, send) {
    this.#send = send;
    const takeText = () => {
      if (field.value) send({ type: "text", text: field.value });
      field.value = "";
    };
    field.addEventListener("keydown", (event) => this.#press(event));
    field.addEventListener("keyup", (event) => this.#release(event));
    field.addEventListener("blur", () => this.#releaseAll());
    field.addEventListener("input", (event) => (event instanceof InputEvent && event.isComposing) || takeText());
    field.addEventListener("compositionend", takeText);
    field.addEventListener("paste", (event) => {
      event.preventDefault();
      send({ type: "paste", text: event.clipboardData?.getData("text/plain") ?? "" });
    });
  }

  get holdsControl() {
    return this.#modifiers.control;
  }

  /**
   * They may have changed while another window had the keyboard.
   * @param {MouseEvent} event
   */
  followModifiers(event) {
    const modifiers = modifiersOf(event);
    if (JSON.stringify(modifiers) === JSON.stringify(this.#modifiers)) return;
    this.#modifiers = modifiers;
    this.#send({ type: "key", down: false, code: "", key: "", ...modifiers });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.isComposing || BROWSERS_KEYS.test(event.key)) return;
    const { code, key, repeat } = event;
    const modifiers = (this.#modifiers = modifiersOf(event));
    const letter = letterOf(event);
    const isCharacter = [...key].length === 1;
    if (modifiers.control && isCharacter) return this.#shortcut(event, letter);
    const isBrowsers = modifiers.control ? !OWN_KEYS.test(key) : modifiers.alt && key.startsWith("Arrow");
    // An accent is put together by the field. On a Mac, Alt types characters; elsewhere it opens menus.
    const isFields = (key === "Dead" || modifiers.alt) && !(modifiers.alt && code === "KeyN");
    if (!isBrowsers && !isFields) event.preventDefault();
    this.#held.set(code, key);
    this.#send({ type: "key", down: true, code, key, repeat, ...modifiers });
    if (isCharacter && !modifiers.alt) this.#send({ type: "text", text: key });
  }

  /**
   * Pressed and released at once, since a Mac tells of no release while Cmd is held.
   * @param {KeyboardEvent} event
   * @param {string} letter
   */
  #shortcut(event, letter) {
    const { code, key, repeat } = event;
    const modifiers = this.#modifiers;
    const isOwn = letter !== "" && OWN_LETTERS.includes(letter);
    if (this.isDragging || (isOwn && letter !== "v")) event.preventDefault();
    if (!isOwn) return;
    const tap = () => {
      for (const down of [true, false]) this.#send({ type: "key", down, code, key, repeat, ...modifiers });
      this.#send({ type: "key", down: false, code: "", key: "", ...this.#modifiers });
    };
    // The clipboard's text comes in an event that follows this one.
    if (letter === "v") setTimeout(tap);
    else tap();
  }

  /** @param {KeyboardEvent} event */
  #release(event) {
    if (event.key === "Alt") event.preventDefault(); // After Alt+click, it would else go to the browser's menu.
    if (event.key === "Meta") return this.#releaseAll();
    const { code } = event;
    this.#modifiers = modifiersOf(event);
    this.#send({ type: "key", down: false, code, key: this.#held.get(code) ?? event.key, ...this.#modifiers });
    this.#held.delete(code);
  }

  #releaseAll() {
    this.#modifiers = { control: false, shift: false, alt: false };
    for (const [code, key] of this.#held) this.#send({ type: "key", down: false, code, key, ...this.#modifiers });
    this.#held.clear();
  }
}
