// What the editor hands to the user: downloads, the clipboard, and links.
import { element } from "./elements.js";

/** @import { Fields } from "./messages.js" */

/**
 * @param {string} name
 * @param {Blob} blob
 */
export function download(name, blob) {
  const anchor = document.createElement("a");
  // With a type that it can guess, a browser might show the file or add an ending.
  anchor.href = URL.createObjectURL(new Blob([blob], { type: "application/octet-stream" }));
  anchor.download = name;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 600_000); // The user may be slow to choose a folder.
}

/**
 * @param {string} text
 * @returns {Promise<boolean>} False if the user was asked to copy it instead.
 */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const dialog = element("copier", HTMLDialogElement);
    const field = element("copied", HTMLTextAreaElement);
    element("copier-done", HTMLButtonElement).onclick = () => dialog.close();
    field.value = text;
    dialog.showModal();
    field.select();
    return false;
  }
}

/** @returns {Fields | undefined} */
export function linkInAddress() {
  return location.hash.length > 1 ? Object.fromEntries(new URLSearchParams(location.hash.slice(1))) : undefined;
}

/** @param {Fields} [fields] None clears it. */
export function putLinkInAddress(fields) {
  const address = new URL(location.href);
  address.hash = new URLSearchParams(fields).toString();
  history.replaceState(null, "", address);
}
