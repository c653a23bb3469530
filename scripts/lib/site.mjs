// The built site in a browser of its own, for the scripts that use it as a reader would.
import { join } from "node:path";
import { CHROMIUM_FLAGS, findChromium, setUpBrowser } from "./browser.mjs";
import { buildSite, profileFrom } from "./build.mjs";
import { ROOT } from "./process.mjs";

/** @param {(browser: import("@playwright/test").Browser, url: string) => Promise<void>} use */
export async function withSite(use) {
  buildSite(profileFrom(process.argv));
  setUpBrowser();

  // Not at the top: on a fresh clone, these were only installed a moment ago.
  const { preview } = await import("vite");
  const { chromium } = await import("@playwright/test");

  const server = await preview({ configFile: join(ROOT, "vite.config.ts") });
  const browser = await chromium.launch({ executablePath: findChromium(), args: CHROMIUM_FLAGS });
  try {
    await use(browser, server.resolvedUrls?.local[0] ?? "");
  } finally {
    await browser.close();
    await server.close();
  }
}
