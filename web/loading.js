// What must hold before the editor can start, and fetching it.

const RELOADED = "orogen-reloaded-at";

/** @returns {string | undefined} What this browser lacks, as a message. */
export function missingAbility() {
  if (!isSecureContext) return "The editor needs an https address, or localhost: browsers give threads to no other page.";
  const gl = typeof OffscreenCanvas === "function" && new OffscreenCanvas(1, 1).getContext("webgl2");
  if (!gl) {
    return (
      "The editor needs WebGL2, and this browser gives none. Use a current Chrome, Edge, Firefox or Safari, turn on " +
      "hardware acceleration in its settings, and update the graphics driver."
    );
  }
  if (typeof WebAssembly !== "object" || !("Tag" in WebAssembly) || !("toWellFormed" in String.prototype)) {
    return "The editor needs WebAssembly with exceptions and threads. Use a current Chrome, Edge, Firefox or Safari.";
  }
  return undefined;
}

/** Has the page loaded again behind isolator.js, unless the host has sent the headers for threads itself. */
export async function isolate() {
  if (crossOriginIsolated) return;
  const hasJustTried = Date.now() - Number(sessionStorage.getItem(RELOADED)) < 3000;
  if (hasJustTried || !navigator.serviceWorker) {
    throw new Error("threads need a service worker, which a private window or a frame may not allow");
  }
  await navigator.serviceWorker.register("isolator.js");
  await navigator.serviceWorker.ready;
  sessionStorage.setItem(RELOADED, String(Date.now()));
  location.reload();
  await new Promise(() => {}); // Nothing more is to happen on this page.
}

/**
 * It is compiled as it arrives.
 * @param {HTMLProgressElement} progress
 * @returns {Promise<WebAssembly.Module>}
 */
export async function fetchProgram(progress) {
  // Packed by us, since a plain host packs nothing. Called .gz, some hosts would have the browser unpack it first.
  const response = await fetch("editor.wasm.packed");
  if (!response.ok || !response.body) throw new Error(`${response.url} gave ${response.status}`);
  const bytes = Number(response.headers.get("Content-Length"));
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, controller) {
      received += chunk.length;
      if (bytes > 0) progress.value = received / bytes;
      controller.enqueue(chunk);
    },
  });
  const unpacked = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(unpacked, { headers: { "Content-Type": "application/wasm" } }));
}

/**
 * A tab holds a lock for as long as it lives, so that no other takes its journal for abandoned.
 * @returns {Promise<{ tab: number, openTabs: number[] }>}
 */
export async function enrolTab() {
  const prefix = "orogen-tab-";
  const tab = 1 + Math.floor(Math.random() * 2 ** 48);
  await new Promise((resolve) => navigator.locks.request(prefix + tab, () => new Promise(() => resolve(undefined))));
  const { held = [] } = await navigator.locks.query();
  const openTabs = held.flatMap(({ name = "" }) => (name.startsWith(prefix) ? Number(name.slice(prefix.length)) : []));
  return { tab, openTabs };
}
