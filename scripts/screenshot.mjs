// npm run screenshot [-- --dev]: retakes docs/screenshot.png, the page as it opens.
import { join } from "node:path";
import { CHROMIUM_FLAGS, findChromium, setUpBrowser } from "./lib/browser.mjs";
import { buildSite, profileFrom } from "./lib/build.mjs";
import { announce, ROOT } from "./lib/process.mjs";

buildSite(profileFrom(process.argv));
setUpBrowser();

// Not at the top: on a fresh clone, these were only installed a moment ago.
const { preview } = await import("vite");
const { chromium } = await import("@playwright/test");

const server = await preview({ configFile: join(ROOT, "vite.config.ts") });
const browser = await chromium.launch({ executablePath: findChromium(), args: CHROMIUM_FLAGS });
try {
  const viewport = { width: 1440, height: 860 };
  const page = await browser.newPage({ viewport, deviceScaleFactor: 2, colorScheme: "light" });
  // A stopped clock keeps the deadline in the key list the same from one screenshot to the next.
  await page.clock.setFixedTime(Date.now());
  await page.goto(server.resolvedUrls?.local[0] ?? "");
  await page.getByRole("figure").getByText("skiplist", { exact: true }).waitFor();
  await page.keyboard.type("ZREVRANGE board ");
  await page.getByText("start stop").waitFor();
  await page.screenshot({ path: join(ROOT, "docs", "screenshot.png"), animations: "disabled" });
  announce("Wrote docs/screenshot.png");
} finally {
  await browser.close();
  await server.close();
}
