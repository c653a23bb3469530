// A stamp is a digest of a step's inputs, kept with its output, so that a step that is up to date can be skipped.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROOT } from "./process.mjs";

const GENERATED = new Set(["dist", "node_modules", "target"]);

/**
 * @typedef {object} Step Paths are relative to the checkout.
 * @property {string} stamp Where the digest is kept.
 * @property {string[]} inputs Files and folders.
 * @property {string[]} outputs Files whose absence makes the step run.
 * @property {string} [variant] Anything else that changes the result.
 */

/**
 * @param {Step} step
 * @param {() => void} action
 */
export function unlessFresh({ stamp, inputs, outputs, variant = "" }, action) {
  const hash = createHash("sha256").update(variant);
  for (const file of inputs.flatMap(filesUnder)) hash.update(file).update(readFileSync(join(ROOT, file)));
  const digest = hash.digest("hex");

  const stampFile = join(ROOT, stamp);
  const complete = [stamp, ...outputs].every((file) => existsSync(join(ROOT, file)));
  if (complete && readFileSync(stampFile, "utf8") === digest) return;

  // Removed first and written last, so that an interrupted step never looks done.
  rmSync(stampFile, { force: true });
  action();
  mkdirSync(dirname(stampFile), { recursive: true });
  writeFileSync(stampFile, digest);
}

/**
 * @param {string} path
 * @returns {string[]}
 */
function filesUnder(path) {
  if (!statSync(join(ROOT, path)).isDirectory()) return [path];
  const names = readdirSync(join(ROOT, path)).filter((name) => !name.startsWith(".") && !GENERATED.has(name));
  return names.sort().flatMap((name) => filesUnder(join(path, name)));
}
