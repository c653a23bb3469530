// Places on their plot, and the sorted set beneath it.
import { expect, test } from "@playwright/test";
import { GEO } from "../../web/src/picture/tests/scenarios/geo.ts";
import { expectAccessible, figure, openEmpty, PHONE, run, WIDE } from "./helpers.ts";
import { faultsAtEveryStep } from "./pictures.ts";

test.use({ viewport: WIDE, contextOptions: { reducedMotion: "reduce" } });
test.beforeEach(({ page }) => openEmpty(page));

test("a search sorts places into accepted and rejected, and a place lights its member", async ({ page }) => {
  const part = (name) => figure(page).getByRole("img", { name });
  await run(page, GEO["geo circle"]);
  await expect(part(/^Palermo at .*: rejected/)).toBeInViewport();
  await expect(part(/^Cell 1: scores from \d+ to just under \d+/)).toBeInViewport();
  await part(/^Messina at .*: accepted/)
    .locator(".own-place")
    .hover();
  await expect(part(/^Messina: score/)).toHaveClass(/lit/);
  await expectAccessible(page);

  await page.getByRole("slider", { name: "Step", exact: true }).press("Home");
  await expect(part(/^Messina at [\d., ]+$/)).toBeVisible();
  await expect(part(/^Cell 1/)).toHaveCount(0);
});

test("no label overlaps another, on a wide screen or a phone", async ({ page }) => {
  for (const name of ["geo add", "geo awkward", "geo antimeridian", "geo pole", "geo crowd searched"]) {
    await page.setViewportSize(WIDE);
    await run(page, `FLUSHALL\n${GEO[name]}`);
    expect(await figure(page).locator("*").count(), name).toBeLessThan(3000);
    for (const viewport of [WIDE, PHONE]) {
      await page.setViewportSize(viewport);
      await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
      expect.soft(await page.locator("gk-picture").evaluate(faultsAtEveryStep), name).toEqual([]);
    }
  }
});
