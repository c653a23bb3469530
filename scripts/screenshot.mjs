// npm run screenshot [-- --dev]: retakes docs/screenshot.png, the page as it opens.
import { join } from "node:path";
import { announce, ROOT } from "./lib/process.mjs";
import { withSite } from "./lib/site.mjs";

await withSite(async (browser, url) => {
  const viewport = { width: 1440, height: 860 };
  const page = await browser.newPage({ viewport, deviceScaleFactor: 2, colorScheme: "light" });
  // A stopped clock keeps the deadline in the key list the same from one screenshot to the next.
  await page.clock.setFixedTime(Date.now());
  await page.goto(url);
  await page.getByRole("figure").getByText("skiplist", { exact: true }).waitFor();
  await page.keyboard.type("ZREVRANGE board ");
  await page.getByText("start stop").waitFor();
  await page.screenshot({ path: join(ROOT, "docs", "screenshot.png"), animations: "disabled" });
  announce("Wrote docs/screenshot.png");
});
