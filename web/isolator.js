// A service worker. Threads need two headers that a plain file host does not send, so it adds them, and does no more.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function isolated(request) {
  const response = await fetch(request);
  if (response.type !== "basic") return response; // A redirect, which cannot be copied.
  const headers = new Headers(response.headers);
  headers.set("Cross-Origin-Opener-Policy", "same-origin");
  headers.set("Cross-Origin-Embedder-Policy", "require-corp");
  return new Response(response.body, { status: response.status, statusText: response.statusText, headers });
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("fetch", (event) => event.respondWith(isolated(event.request)));
