import { expect, test } from "vitest";
import { panelsOf } from "../views/panels.ts";
import { captionsOf, checkScenarios, momentsOf, run } from "./checks.ts";
import { BLOOM } from "./scenarios/bloom.ts";

checkScenarios(BLOOM);

test.each([
  ["empty filter", "1,152 bits and 8 hashes keep 100 items within 0.5% of errors"],
  ["item present", "All 8 bits of user:7 are set in layer 0, so the answer is maybe"],
  ["item absent", "which is 0, so bo was never added to layer 0"],
  ["filter scales", "Layer 0 is full, so layer 1 is added"],
  ["full filter", "b is refused, since the filter is full and may not scale"],
])("%s says: %s", (name, phrase) => {
  expect(captionsOf(run(BLOOM[name]).frame)).toContainEqual(expect.stringContaining(phrase));
});

test.each(Object.keys(BLOOM))("in %s, the grid marks every bit of the item", (name) => {
  for (const moment of momentsOf(run(BLOOM[name]).frame)) {
    const pieces = panelsOf(moment).find(({ id }) => id === "bloomWords")?.drawing.pieces ?? [];
    const marks = pieces.filter(({ key }) => key.startsWith("probe"));
    expect(marks).toHaveLength(moment.step?.event.walk?.probes.length ?? 0);
  }
});
