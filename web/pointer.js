// The mouse, the pen and the trackpad, for the editor.

/** @import { Keyboard } from "./keyboard.js" */
/** @import { ToEditor } from "./messages.js" */

const BUTTON_BITS = [1, 4, 2]; // Left, middle and right, as `buttons` has them.
const GESTURE_GAP_MS = 200;
const PINCH_PIXELS_PER_NOTCH = 15;

/**
 * No browser says which it is. A wheel moves along one axis, in lines or in large steps; fingers begin gently.
 * @param {WheelEvent & { wheelDelta?: number }} event The first of a gesture.
 * @returns {boolean}
 */
function isWheel({ deltaMode, deltaX, deltaY, wheelDelta = 0, shiftKey }) {
  if (deltaMode !== WheelEvent.DOM_DELTA_PIXEL) return true;
  if (deltaX !== 0 && (deltaY !== 0 || !shiftKey)) return false; // Shift turns a wheel sideways.
  return Math.abs(deltaX + deltaY) >= 50 || (wheelDelta !== 0 && wheelDelta % 120 === 0);
}

/**
 * @param {HTMLElement} stage
 * @param {Keyboard} keyboard
 * @param {(message: ToEditor) => void} send
 */
function listenToWheel(stage, keyboard, send) {
  let gesture = { isWheel: true, last: -Infinity };
  /** @param {WheelEvent} event */
  const roll = (event) => {
    event.preventDefault();
    // A pinch comes as a wheel with a Ctrl that nobody holds.
    if (event.ctrlKey && !keyboard.holdsControl) {
      return send({ type: "trackpad", dx: 0, dy: 0, pinch: -event.deltaY / PINCH_PIXELS_PER_NOTCH });
    }
    const goesOn = event.timeStamp - gesture.last < GESTURE_GAP_MS;
    gesture = { isWheel: goesOn ? gesture.isWheel : isWheel(event), last: event.timeStamp };
    if (gesture.isWheel) send({ type: "wheel", notches: -Math.sign(event.deltaY || event.deltaX) });
    else send({ type: "trackpad", dx: -event.deltaX, dy: -event.deltaY, pinch: 0 });
  };
  stage.addEventListener("wheel", roll, { passive: false });
}

/**
 * @param {HTMLElement} stage
 * @param {Keyboard} keyboard
 * @param {(message: ToEditor) => void} send
 */
export function listenToPointer(stage, keyboard, send) {
  let last = { x: 0, y: 0, buttons: 0 };

  /** @param {PointerEvent} event */
  const move = (event) => {
    const x = Math.round(event.clientX);
    const y = Math.round(event.clientY);
    send({ type: "move", x, y, dx: x - last.x, dy: y - last.y });
    last = { ...last, x, y };
  };
  // A second button comes as a move, so every event is compared with the last.
  /** @param {number} buttons */
  const hold = (buttons) => {
    BUTTON_BITS.forEach((bit, button) => {
      if ((buttons ^ last.buttons) & bit) send({ type: "button", button, down: (buttons & bit) !== 0, ...last });
    });
    last.buttons = buttons;
    keyboard.isDragging = buttons !== 0;
  };
  /** @param {PointerEvent} event */
  const follow = (event) => {
    if (!event.isPrimary) return;
    keyboard.followModifiers(event);
    // Every point of a stroke counts, however many come within one frame.
    const points = event.getCoalescedEvents?.() ?? [];
    for (const point of points.length > 0 ? points : [event]) move(point);
    hold(event.buttons);
  };

  stage.addEventListener("pointerdown", (event) => stage.setPointerCapture(event.pointerId));
  for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup"])) {
    stage.addEventListener(type, follow);
  }
  stage.addEventListener("pointercancel", () => hold(0));
  stage.addEventListener("pointerleave", () => send({ type: "leave" }));
  // The browser's menu, its scrolling by the middle button, and the keyboard leaving its field.
  for (const type of ["contextmenu", "mousedown"]) stage.addEventListener(type, (event) => event.preventDefault());
  listenToWheel(stage, keyboard, send);
}
