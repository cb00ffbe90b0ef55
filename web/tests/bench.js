// The page beside the native program: its size, its speed on one thread, and its memory.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { launch, orogen, SITE } from "./browser.js";

const ROUNDS = 3; // The least of them counts, since both sides are in wall time.

function report(work, figure, unit, target) {
  const isMet = figure <= target;
  console.log(`${isMet ? "ok    " : "MISSED"} ${work}: ${figure.toFixed(2)} ${unit} (at most ${target})`);
  if (!isMet) process.exitCode = 1;
}

const millisecondsIn = (text) => Number(/median_ms\D*([\d.]+)/.exec(text)[1]);

async function compare(user, map, work, step, times) {
  const command = `timestep "${step}" ${times}`;
  const native = [];
  const page = [];
  for (let round = 0; round < ROUNDS; ++round) {
    const picture = join(user.folder, "unused.png");
    native.push(millisecondsIn(orogen("render", map, "--threads", "1", "--size", "16x16", "--exec", command, "-o", picture)));
    page.push(millisecondsIn(await user.command(command)));
  }
  const [own, peer] = [Math.min(...page), Math.min(...native)];
  report(`${work}, ${own.toFixed(2)} ms against ${peer.toFixed(2)}`, own / peer, "times", 4);
}

// Each process's peak, by its kind.
async function peakMebibytes(browser) {
  const session = await browser.newBrowserCDPSession();
  const peaks = {};
  for (const { type, id } of (await session.send("SystemInfo.getProcessInfo")).processInfo) {
    const kibibytes = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))[1]);
    peaks[type] = Math.max(peaks[type] ?? 0, kibibytes / 1024);
  }
  return peaks;
}

const site = await launch();
const user = await site.newUser({ device: { hardwareConcurrency: 1 } });
await user.visit();
const fetched = [...new Set(site.requests.map(({ name }) => name))];
const bytes = fetched.reduce((sum, name) => sum + readFileSync(join(SITE, name)).length, 0);
report("fetched before the first picture, from a host that packs nothing", bytes / 1e6, "MB", 4);

const map = process.argv[2] ?? join(site.folder, "large.w3x");
if (!process.argv[2]) orogen("generate", "--gallery", "island", "--cells", "480x480", "-o", map);
await user.open(map);
await user.command("r_animate 0");
await compare(user, map, "a dab", "raise 0.2 at=0,0 radius=4", 200);
await user.press("1");
await user.drag([600, 400], [700, 420]);
await user.downloaded(() => user.press("Control+s"));
const { renderer, GPU } = await peakMebibytes(site.browser);
report("the tab's peak, having opened, edited and saved that map", renderer, "MiB", 953);
console.log(`       the graphics process, which with no GPU holds every texture and mesh: ${GPU.toFixed(0)} MiB`);
// Last, since it holds a second scene of the whole map.
await compare(user, map, "mountains on 480x480 cells, with the new scene", "height mountains(12)", 3);
await site.close();
