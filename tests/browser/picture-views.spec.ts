// Every view at every step, as the browser really draws it.
import { expect, test } from "@playwright/test";
import { SCENARIOS } from "../../web/src/picture/tests/scenarios.ts";
import { expectAccessible, limitsSwitch, openEmpty, PHONE, run, settled, WIDE } from "./helpers.ts";

/** Runs in the page: steps through the frame, and lists labels that overlap, are cut off or are too small. */
async function faultsAtEveryStep(picture) {
  const root = picture.shadowRoot;
  const scrubber = root.querySelector("input");
  const faults = [];
  for (let step = 0; step <= Number(scrubber.max); step++) {
    scrubber.value = step;
    scrubber.dispatchEvent(new Event("input"));
    await picture.updateComplete;
    const report = (fault) => faults.push(`step ${step}: ${fault}`);
    for (const svg of root.querySelectorAll("figure svg")) {
      const page = svg.getBoundingClientRect();
      const labels = [...svg.querySelectorAll("text")].map((text) => {
        // A line's box is taller than its letters, by an amount that depends on the font.
        const { left, right, top, height } = text.getBoundingClientRect();
        const [middle, size] = [top + height / 2, Number.parseFloat(getComputedStyle(text).fontSize)];
        return { text: text.textContent, left, right, top: middle - size / 2, bottom: middle + size / 2, size };
      });
      labels.forEach((a, nth) => {
        if (a.size < 11) report(`"${a.text}" is too small`);
        if (a.left < page.left || a.right > page.right || a.top < page.top || a.bottom > page.bottom)
          report(`"${a.text}" is cut off`);
        const overlapped = labels
          .slice(0, nth)
          .filter((b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom);
        for (const b of overlapped) report(`"${a.text}" overlaps "${b.text}"`);
      });
    }
    const overflowing = [...root.querySelectorAll(".card, .stage")].filter(
      (part) => part.scrollWidth > part.clientWidth,
    );
    for (const part of overflowing) report(`${part.className} is too wide`);
  }
  return faults;
}

/** Between them, these have every view and every part around a view. */
const FOR_AXE = [
  "skiplist rank",
  "listpack deadlines",
  "dict awkward",
  "intset search",
  "quicklist split",
  "raw string",
];

for (const [size, viewport] of Object.entries({ wide: WIDE, phone: PHONE })) {
  test.describe(size, () => {
    test.use({ viewport, contextOptions: { reducedMotion: "reduce" } });
    test.beforeEach(({ page }) => openEmpty(page));

    const show = async (page, name) => {
      if (await limitsSwitch(page).isChecked()) await limitsSwitch(page).click();
      await settled(page);
      await run(page, `FLUSHALL\nclear\n${SCENARIOS[name]}`);
    };

    test("no label overlaps another", async ({ page }) => {
      test.slow();
      const picture = page.locator("gk-picture");
      for (const name of Object.keys(SCENARIOS)) {
        await show(page, name);
        expect.soft(await picture.evaluate(faultsAtEveryStep), name).toEqual([]);
        for (const other of await picture.getByRole("button", { name: /Show bytes|Textbook/ }).all()) {
          await other.click();
          expect.soft(await picture.evaluate(faultsAtEveryStep), `${name}, switched`).toEqual([]);
        }
        for (const usual of await picture.getByRole("button", { name: "Redis 8.8" }).all()) await usual.click();
      }
    });

    for (const colorScheme of ["light", "dark"]) {
      test(`every view is accessible in the ${colorScheme} theme`, async ({ page }) => {
        test.slow();
        await page.emulateMedia({ colorScheme });
        for (const name of FOR_AXE) {
          await show(page, name);
          await expectAccessible(page);
        }
      });
    }
  });
}
