// The page as a user meets it, for every browser test.
import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";

export const WIDE = { width: 1440, height: 860 };
export const PHONE = { width: 360, height: 740 };

export const input = (page) => page.getByLabel("Command", { exact: true });
export const log = (page) => page.getByRole("log");
export const entries = (page) => log(page).locator(".entry");
export const figure = (page) => page.getByRole("figure");
export const keys = (page) => page.getByRole("list", { name: "Keys" }).getByRole("button");
export const lines = (entry) => entry.locator(".line");
export const suggestion = (page, name) => page.getByRole("region", { name: "Try next" }).getByRole("button", { name });
export const lensTab = (page, name) =>
  page.getByRole("navigation", { name: "Views" }).getByRole("button", { name, exact: true });
export const limitsSwitch = (page) => page.getByRole("switch", { name: "Small limits" });

/** Waits until everything submitted has been answered and pictured. */
export const settled = (page) => expect(log(page)).toHaveAttribute("aria-busy", "false");

/** Opens the page on its opening scene, which leaves small limits on. */
export async function open(page) {
  await page.goto("./");
  await settled(page);
}

/** Opens the page with no keys and an empty transcript. Small limits are still on. */
export async function openEmpty(page) {
  await open(page);
  await run(page, "FLUSHALL\nclear");
}

/** Submits one or more lines, and returns the last entry of the transcript. */
export async function run(page, script) {
  await input(page).fill(script);
  await input(page).press("Enter");
  await settled(page);
  return entries(page).last();
}

/** Does something while the engine is silent, as during a long script. It answers afterwards. */
export async function whileEngineIsSlow(page, act) {
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    const held = [];
    Worker.prototype.postMessage = function (call) {
      held.push(() => post.call(this, call));
    };
    window.releaseEngine = () => {
      Worker.prototype.postMessage = post;
      for (const send of held) send();
    };
  });
  await act();
  await page.evaluate(() => window.releaseEngine());
}

export async function expectAccessible(page) {
  // The page has no frames, for which axe would otherwise open a second page. Details of what passed are not needed.
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
  const { violations } = await axe.analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.map(({ id, nodes }) => [id, nodes.map((node) => node.html)])).toEqual([]);
}
