// Headless Chromium on the packaged page, driven as a user would, with the native program to judge what comes out.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createReadStream, mkdtempSync, rmSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { chromium } from "playwright-core";

const ROOT = join(import.meta.dirname, "../..");
export const SITE = join(ROOT, "build/dist/web");
const PATIENCE_MS = 180_000; // Pictures are drawn by software, on a machine that may be busy.
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

export function orogen(...words) {
  return execFileSync(join(ROOT, "build/bin/orogen"), words, { encoding: "utf8", stdio: "pipe" });
}

// A plain host: it sends no header for threads, and the page is not at its root.
function serve() {
  const server = createServer((request, response) => {
    const name = new URL(request.url, "http://localhost").pathname.replace(/^\/orogen\//, "") || "index.html";
    const size = statSync(join(SITE, name), { throwIfNoEntry: false })?.size;
    server.requests.push({ method: request.method, name, size });
    if (size === undefined) return response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream", "Content-Length": size });
    createReadStream(join(SITE, name)).pipe(response);
  });
  server.requests = [];
  return new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(server)));
}

export async function launch(flags = []) {
  const server = await serve();
  const browser = await chromium.launch({
    executablePath: "/usr/bin/chromium",
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-background-networking", ...flags],
  });
  const folder = mkdtempSync(join(tmpdir(), "orogen-web-"));
  const address = `http://localhost:${server.address().port}/orogen/`;
  return {
    address,
    browser,
    folder,
    requests: server.requests,
    // Each user has a store of their own. `device` stands in for what the browser says of the machine.
    async newUser({ device = {}, ...options } = {}) {
      const context = await browser.newContext({
        viewport: { width: 1280, height: 720 },
        permissions: ["clipboard-read", "clipboard-write"],
        ...options,
      });
      context.setDefaultTimeout(PATIENCE_MS);
      await context.addInitScript((facts) => {
        for (const [name, value] of Object.entries(facts)) Object.defineProperty(navigator, name, { value });
      }, device);
      return new User(await context.newPage(), address, folder);
    },
    async close() {
      await browser.close();
      server.close();
      rmSync(folder, { recursive: true });
    },
  };
}

export class User {
  /** The browser's errors, and its warnings of a misuse of WebGL. */
  complaints = [];
  questions = [];

  constructor(page, address, folder) {
    Object.assign(this, { page, address, folder });
    page.on("pageerror", (error) => this.complaints.push(String(error)));
    page.on("console", (message) => {
      if (message.type() === "error" || /INVALID_/.test(message.text())) this.complaints.push(message.text());
    });
    page.on("dialog", (dialog) => {
      this.questions.push(dialog.type());
      dialog.accept();
    });
  }

  /** Returns as soon as the page is in one of these states. */
  async #until(...states) {
    const wait = (wanted) =>
      new Promise((resolve) => {
        const look = () => wanted.includes(document.body.dataset.state) && resolve(document.body.dataset.state);
        new MutationObserver(look).observe(document.body, { attributes: true });
        look();
      });
    const impatience = setTimeout(PATIENCE_MS, "nothing", { ref: false });
    const state = await Promise.race([this.page.evaluate(wait, [...states, "failed"]), impatience]);
    if (state === "failed") throw new Error(await this.page.textContent("#status"));
    assert.ok(states.includes(state), `the page never became ${states}`);
  }

  settle() {
    return this.#until("settled");
  }

  /** For an action that the editor hears of only later. */
  async afterwards(action) {
    await Promise.all([this.#until("busy"), action()]);
    await this.settle();
  }

  // A first visit loads twice.
  async #untilLoaded() {
    await this.page.waitForSelector("body:not([data-state=loading])");
    await this.settle();
  }

  async visit(address = this.address) {
    await this.page.goto(address, { waitUntil: "commit" });
    await this.#untilLoaded();
  }

  async reload() {
    await this.page.reload({ waitUntil: "commit" });
    await this.#untilLoaded();
  }

  /** Without loading the page again. */
  follow(link) {
    return this.afterwards(() => this.page.evaluate((address) => void (location.href = address), link));
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.settle();
    }
  }

  async click([x, y]) {
    await this.page.mouse.move(x, y);
    await this.settle();
    await this.page.mouse.click(x, y);
    await this.settle();
  }

  async drag(from, to, button = "left") {
    await this.page.mouse.move(...from);
    await this.settle();
    await this.page.mouse.down({ button });
    await this.page.mouse.move(...to, { steps: 4 });
    await this.page.mouse.up({ button });
    await this.settle();
  }

  async said() {
    return (await this.page.locator("#log p").allTextContents()).join("\n");
  }

  async errors() {
    return this.page.locator("#log p.error").allTextContents();
  }

  /** Pastes it into the editor's console, and gives the answer. */
  async command(text) {
    await this.press("Backquote");
    await this.page.evaluate((line) => navigator.clipboard.writeText(line), text);
    const before = await this.page.locator("#log p").count();
    await this.afterwards(() => this.page.keyboard.press("Control+v"));
    await this.press("Enter", "Backquote");
    return (await this.page.locator("#log p").allTextContents()).slice(before + 1).join("\n");
  }

  async pick(paths, button = "Choose files") {
    const chooser = this.page.waitForEvent("filechooser");
    await this.page.getByRole("button", { name: button }).click();
    await this.settle();
    await this.afterwards(async () => (await chooser).setFiles(paths));
  }

  async open(paths, button) {
    await this.press("Control+o");
    await this.pick(paths, button);
  }

  /** Through the browser's own drag and drop, as from a file manager. */
  async drop(...files) {
    const session = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files, dragOperationsMask: 1 };
    await this.afterwards(async () => {
      for (const type of ["dragEnter", "dragOver", "drop"]) {
        await session.send("Input.dispatchDragEvent", { type, x: 300, y: 200, data });
      }
    });
  }

  /** The path of what `action` downloads. */
  async downloaded(action) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
    const path = join(mkdtempSync(join(this.folder, "download-")), download.suggestedFilename());
    await download.saveAs(path);
    await this.settle();
    return path;
  }

  async leave() {
    await this.page.context().close();
  }
}
