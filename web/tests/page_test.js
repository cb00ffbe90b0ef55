// One visit after another, as a mapper would make them. Pictures are drawn in software, so most tests share a tab.
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { after, afterEach, before, describe, test } from "node:test";
import { launch, orogen } from "./browser.js";
import { assertSameBytes, assertSound, difference, unzipped } from "./judge.js";

// Where things are, in a window of 1280x720.
const MELEE_CARD = [580, 290];
const ISLAND_CARD = [700, 290];
const FILE_MENU = [28, 18];
const ADD_GAME_DATA = [80, 197];
const COPY_LINK = [60, 220];
const SMALL = { width: 640, height: 400 };
const BETWEEN_PANELS = "400x120+220+200"; // Of a small window.

const MAPS = {
  wc3: { path: "Untitled.w3x", size: "32x32" },
  wow: { path: "World/Maps/Untitled/Untitled.wdt", size: "128x128" },
  mb: { path: "map.txt", size: "32x32" },
  q3: { path: "Untitled.pk3", size: "16x16" },
};
const LAND = "mountains(5*(1.1 - sqrt(xt*xt + yt*yt))) + fbm(3*xt, 3*yt, 3) - 1";

let site;
let user;

function generated(game) {
  const map = join(mkdtempSync(join(site.folder, "map-")), MAPS[game].path);
  orogen("generate", LAND, "--cells", MAPS[game].size, "--seed", "7", "--sea-level", "0", "-o", map);
  return map;
}

function linkTo(fields) {
  return `${site.address}#${new URLSearchParams({ v: "1", seed: "7", sea: "0", formula: LAND, ...fields })}`;
}

const save = (who = user) => who.downloaded(() => who.press("Control+s"));
const saveNew = (name, who = user) => who.downloaded(() => who.command(`save ${name}`));
const lastError = async (who = user) => (await who.errors()).at(-1);
const history = () => user.command("history");

function editedNatively(map, script, name) {
  const steps = join(site.folder, `${name}.txt`);
  writeFileSync(steps, script);
  const edited = join(site.folder, name, basename(map));
  orogen("edit", map, "--script", steps, "-o", edited);
  return edited;
}

async function strokeAcross(y) {
  await user.press("1");
  await user.drag([370, y], [420, y + 10]);
}

before(async () => {
  site = await launch();
  user = await site.newUser();
  await user.visit();
});
afterEach(() => assert.deepEqual(user.complaints.splice(0), [], "the browser's console"));
after(() => site.close());

describe("new maps", () => {
  test("the page starts from a plain host, and only fetches its own files", async () => {
    assert.match(await user.page.textContent("#curtain"), /Nothing leaves this browser/);
    assert.deepEqual(site.requests.filter(({ method, size }) => method !== "GET" || size === undefined), []);
    await user.press("Escape");
    await user.command("r_animate 0; r_scale 0.25");
  });

  for (const [land, card] of [["a gallery world", ISLAND_CARD], ["a melee map", MELEE_CARD]]) {
    test(`${land} is made and downloaded`, async () => {
      await user.press("Alt+n");
      await user.click(card);
      await user.press("Enter", "Control+s");
      const map = await user.downloaded(() => user.press("Enter"));
      assert.equal(basename(map), "land.w3x");
      assertSound(map);
      // Only a melee layout is fair.
      assert.equal(/unfair_start/.test(orogen("check", map, "--json")), card !== MELEE_CARD);
      assert.equal(await user.page.title(), "land.w3x - Orogen");
    });
  }

  test("the canvas follows the window", async () => {
    await user.afterwards(() => user.page.setViewportSize(SMALL));
    await user.command("r_scale 1");
    const picture = readFileSync(await user.downloaded(() => user.command("screenshot size.png")));
    assert.deepEqual([picture.readUInt32BE(16), picture.readUInt32BE(20)], [SMALL.width, SMALL.height]);
  });
});

describe("editing", () => {
  let map;

  test("a stroke is drawn, undone, drawn again and downloaded", async () => {
    map = generated("wc3");
    await user.open(map);
    await user.command("r_scale 0.25");
    await strokeAcross(220);
    const undone = await history();
    assert.match(undone, /raise/);
    await user.press("Control+z");
    assert.equal(await user.page.title(), "Untitled.w3x - Orogen");
    await strokeAcross(250);
    const kept = await history();
    assert.ok(!kept.includes(undone.split("\n")[1]));
    const saved = await save();
    assertSound(saved);
    assertSameBytes(saved, editedNatively(map, kept, "stroke"));
    map = saved;
  });

  test("a reload asks first, and brings back the work and the settings", async () => {
    await user.command("raise 1 at=0,0 radius=5");
    await user.reload();
    assert.deepEqual(user.questions.splice(0), ["beforeunload"]);
    await user.press("Enter");
    assert.equal(await user.page.title(), "Untitled.w3x * - Orogen");
    assert.match(await user.command("r_scale"), /0\.25/);
    const expected = editedNatively(map, "raise 1 at=0,0 radius=5", "reload");
    assert.equal(JSON.parse(orogen("diff", await save(), expected, "--json")).same, true);
  });

  test("text is typed, copied and pasted", async () => {
    await user.press("Backquote");
    await user.page.keyboard.type("help und");
    await user.page.keyboard.insertText("о"); // Cyrillic, as an input method gives it.
    await user.press("Control+a", "Control+x");
    assert.equal(await user.page.evaluate(() => navigator.clipboard.readText()), "help undо");
    await user.press("Control+v", "Backspace", "o", "Enter", "Backquote");
    assert.match(await user.said(), /Takes the last step back/);
  });

  test("the right button turns, two fingers orbit, and a pinch zooms", async () => {
    const camera = async () => (await user.command("camera where")).split("\n");
    const fingers = (init) => user.page.dispatchEvent("#stage", "wheel", init);
    const changed = async (gesture) => {
      const earlier = await camera();
      await gesture();
      await user.settle();
      return (await camera()).filter((line) => !earlier.includes(line)).map((line) => line.split(":")[0]);
    };
    assert.deepEqual(await changed(() => user.drag([400, 250], [420, 250], "right")), ["yaw"]);
    assert.deepEqual(await changed(() => fingers({ deltaX: 25 })), ["eye", "yaw"]);
    assert.deepEqual(await changed(() => fingers({ deltaY: -20, ctrlKey: true })), ["eye"]);
  });

  test("the editor's keys and right button are kept from the browser, and the browser's are left to it", async () => {
    const isTaken = (type, init) =>
      user.page.evaluate(([name, fields]) => {
        const event = new KeyboardEvent(name, { ...fields, cancelable: true });
        return !document.getElementById(name === "keydown" ? "keyboard" : "stage").dispatchEvent(event);
      }, [type, init]);
    assert.equal(await isTaken("contextmenu", {}), true);
    assert.equal(await isTaken("keydown", { key: "у", code: "KeyY", metaKey: true }), true);
    assert.equal(await isTaken("keydown", { key: "r", code: "KeyR", ctrlKey: true }), false);
    assert.equal(await isTaken("keydown", { key: "F12", code: "F12" }), false);
    await user.press("Shift");
  });

  test("an export of many files is a zip", async () => {
    await user.press("Control+e", "Control+a");
    await user.page.keyboard.type("model.obj");
    const zip = await user.downloaded(() => user.press("Enter"));
    assert.equal(basename(zip), "model.zip");
    assert.match(readFileSync(join(unzipped(zip), "model.obj"), "utf8"), /^mtllib model\.mtl$/m);
  });

  test("game data is added, and a map in it opens by its name", async () => {
    await user.click(FILE_MENU);
    await user.click(ADD_GAME_DATA);
    const archive = generated("q3");
    await user.pick(archive);
    await user.command("map untitled");
    assert.equal(await user.page.title(), "untitled - Orogen");

    // It is read in place, so the browser refuses it once it has changed.
    writeFileSync(archive, "changed");
    await user.open(generated("mb"));
    await user.page.getByText("Untitled.pk3 has been changed or moved").waitFor({ state: "attached" });
  });
});

// After the reload, so that the water's clock stands at 0.
describe("a map of each game opens, and looks as it does natively", () => {
  const ways = {
    wc3: (map) => user.open(map),
    wow: (map) => user.drop(join(dirname(map), "../..")),
    mb: (map) => user.open(dirname(map), "Choose a folder"),
    q3: (map) => user.drop(map),
  };
  before(() => user.command("r_scale 1"));
  after(() => user.command("r_scale 0.25"));
  for (const [game, open] of Object.entries(ways)) {
    test(game, async (context) => {
      const map = generated(game);
      await open(map);
      await user.command("camera reset"); // The console also takes the notices off the picture.
      const onScreen = await user.page.screenshot();
      const own = readFileSync(await user.downloaded(() => user.command("screenshot own.png")));
      const native = (...flags) => {
        const picture = join(site.folder, "native.png");
        orogen("render", map, "--size", `${SMALL.width}x${SMALL.height}`, ...flags, "-o", picture);
        return readFileSync(picture);
      };
      const apart = difference(own, native());
      context.diagnostic(`${apart.toFixed(2)} of 255 from the native picture`);
      assert.ok(apart < 1.5, `${apart}`);
      assert.ok(difference(own, native("--set", "r_water=0")) > 2 * apart, "the engine's water is drawn");
      const fromCanvas = difference(onScreen, own, BETWEEN_PANELS);
      context.diagnostic(`${fromCanvas.toFixed(2)} of 255 from the canvas`);
      // Only the saved picture is supersampled.
      assert.ok(fromCanvas < 4, `the canvas is ${fromCanvas} from the picture`);
    });
  }

  test("the wireframe is drawn", async () => {
    const picture = async () => readFileSync(await user.downloaded(() => user.command("screenshot wires.png")));
    const plain = await picture();
    await user.command("r_wireframe 1");
    const wired = await picture();
    await user.command("r_wireframe 0");
    assert.ok(difference(plain, wired) > 0.2);
  });
});

describe("links", () => {
  const landscape = "erode\nrivers\nbiomes temperate";
  const worlds = [
    ["wc3", landscape],
    ["wc3", "melee 5", "160x160"],
    ["wow", landscape],
    ["mb", landscape],
    ["q3", "erode"],
  ];
  for (const [game, steps, size = MAPS[game].size] of worlds) {
    test(`one for ${game}, of ${size}, makes the native program's map`, async () => {
      const { path } = MAPS[game];
      await user.follow(linkTo({ size, steps, game, open: "formula" }));
      await user.press("Control+e", "Control+a");
      await user.page.keyboard.type(path);
      const download = await user.downloaded(() => user.press("Enter"));
      const expected = join(site.folder, `link-${game}-${size}`);
      const lines = [`height "${LAND}"`, ...steps.split("\n")].flatMap((line) => ["--do", line]);
      orogen("generate", "0", "--cells", size, "--seed", "7", "--sea-level", "0", ...lines, "-o", join(expected, path));
      assertSameBytes(download.endsWith(".zip") ? unzipped(download) : dirname(download), expected);
    });
  }

  test("a copied one brings its strokes to someone else, on a sharper display", async () => {
    await user.follow(linkTo({ size: "32x32", game: "wc3" }));
    await strokeAcross(230);
    await user.click(FILE_MENU);
    await user.click(COPY_LINK);
    await user.page.getByText("The link is on the clipboard").waitFor({ state: "attached" });
    const link = await user.page.evaluate(() => navigator.clipboard.readText());
    const original = await saveNew("shared.w3x");

    const friend = await site.newUser({ viewport: { width: 400, height: 300 }, deviceScaleFactor: 1.5 });
    await friend.visit(link);
    assert.equal(await friend.page.$eval("canvas", ({ width }) => width), 600);
    assertSameBytes(await saveNew("shared.w3x", friend), original);
    assert.deepEqual(friend.complaints, []);
    await friend.leave();
    const edits = new URLSearchParams(new URL(link).hash.slice(1)).get("edits");
    assert.match(edits, /raise/);
    assertSameBytes(original, editedNatively(generated("wc3"), edits, "link"));
  });
});

describe("what goes wrong gives a message and keeps the work", () => {
  const STEP = "raise 2 at=0,0 radius=6";
  before(() => user.command(STEP));
  afterEach(async () => {
    assert.match(await user.page.title(), /\* - Orogen$/);
    assert.ok((await history()).endsWith(STEP));
  });

  test("a damaged file", async () => {
    mkdirSync(join(site.folder, "damaged"));
    const file = join(site.folder, "damaged", "карта.w3x");
    writeFileSync(file, readFileSync(generated("wc3")).subarray(0, 900));
    await user.open(file);
    await user.press("d");
    assert.match(await lastError(), /^карта\.w3x/);
  });

  test("a link that names a file, or holds markup", async () => {
    await user.follow(linkTo({ size: "32x32", steps: "paste /config/a.w3x from=0,0,1,1 to=0,0", game: "wc3" }));
    assert.match(await lastError(), /can name no file/);
    await user.follow(linkTo({ size: "32x32", game: "<img src=x>" }));
    assert.match(await lastError(), /'<img src=x>', which is no game/);
    assert.equal(await user.page.locator("#log img").count(), 0);
  });

  test("long work, which is cancelled", async () => {
    const ranges = Array.from({ length: 12 }, (_, index) => `mountains(${index + 1})`);
    await user.follow(linkTo({ size: "1024x1024", formula: ranges.join(" + "), game: "none" }));
    await user.page.keyboard.press("d");
    // Esc cancels only what has shown its progress.
    do {
      await user.page.waitForTimeout(500);
      await user.page.keyboard.press("Escape");
      await user.page.waitForTimeout(500);
    } while ((await user.page.getAttribute("body", "data-state")) === "busy");
  });

  test("a lost graphics context", async () => {
    const session = await site.browser.newBrowserCDPSession();
    await session.send("Browser.crashGpuProcess");
    await user.page.getByText("so the editor has started again").waitFor({ state: "attached" });
    await user.settle();
  });
});

test("a step that needs more memory than the device has says so, and keeps the work", async () => {
  const poor = await site.newUser({ viewport: { width: 400, height: 300 }, device: { deviceMemory: 0.25 } });
  await poor.visit(linkTo({ size: "32x32", edits: "raise 1", game: "wc3" }));
  await poor.command("r_animate 0");
  await poor.follow(linkTo({ size: "2048x2048", game: "none" }));
  await poor.press("d");
  assert.match(await lastError(poor), /not enough memory/);
  assert.match(await poor.command("history"), /raise 1$/);
  await poor.leave();
});

test("with no WebGL2, the page says what is needed", async () => {
  const plain = await launch(["--disable-gpu", "--disable-software-rasterizer", "--use-gl=disabled"]);
  const visitor = await plain.newUser();
  await assert.rejects(visitor.visit(), /needs WebGL2/).finally(() => plain.close());
});
