// What the native program and ImageMagick say of the page's downloads and pictures.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { orogen } from "./browser.js";

export function assertSound(map) {
  const { findings } = JSON.parse(orogen("check", map, "--json"));
  assert.deepEqual(findings.filter(({ severity }) => severity === "error"), []);
}

/** Of two files, or of all the files in two folders. */
export function assertSameBytes(actual, expected) {
  if (!statSync(expected).isDirectory()) {
    return assert.ok(readFileSync(actual).equals(readFileSync(expected)), `${actual} differs from ${expected}`);
  }
  assert.deepEqual(readdirSync(actual).sort(), readdirSync(expected).sort());
  for (const name of readdirSync(expected)) assertSameBytes(join(actual, name), join(expected, name));
}

export function unzipped(zip) {
  const folder = `${zip}-unpacked`;
  execFileSync("unzip", ["-q", zip, "-d", folder]);
  return folder;
}

/** The mean difference of two PNGs, in steps of 255, within an ImageMagick rectangle if one is given. */
export function difference(first, second, crop = "100%") {
  const pixels = (png) => execFileSync("convert", ["-", "-crop", crop, "-depth", "8", "rgb:-"], { input: png, maxBuffer: 1e8 });
  const [a, b] = [pixels(first), pixels(second)];
  assert.equal(a.length, b.length);
  return a.reduce((sum, value, index) => sum + Math.abs(value - b[index]), 0) / a.length;
}
