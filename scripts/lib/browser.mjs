// Finds the Chromium that the browser tests run in.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { which } from "./process.mjs";

/** Keeps Chromium from calling home, so that tests also run on a closed network. */
export const CHROMIUM_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

const APPLICATIONS = [
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  join(process.env.PROGRAMFILES ?? "", "Google", "Chrome", "Application", "chrome.exe"),
];

/** The program that CHROMIUM names, else one on PATH, else one where macOS or Windows installs it. */
export function findChromium() {
  const onPath = ["chromium", "chromium-browser", "google-chrome"].map(which).find(Boolean);
  return process.env.CHROMIUM ?? onPath ?? APPLICATIONS.find(existsSync);
}
