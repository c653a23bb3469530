import { expect, test } from "vitest";
import { panelsOf } from "../views/panels.ts";
import { captionsOf, checkScenarios, momentsOf, placed, run } from "./checks.ts";
import { ALGEBRA } from "./scenarios/algebra.ts";

checkScenarios(ALGEBRA);

const keysAt = (moment) =>
  placed(panelsOf(moment)[0].drawing, "text")
    .filter(({ text }) => ["fruit", "sour", "green"].includes(text))
    .map(({ text }) => text);

test("an intersection's inputs start as typed, and then line up from the smallest", () => {
  const [typed, planned] = momentsOf(run(ALGEBRA.intersection).frame).map(keysAt);
  expect(typed).toEqual(["fruit", "sour", "green"]);
  expect(planned).toEqual(["green", "sour", "fruit"]);
});

test("a difference says why it takes its way", () => {
  expect(captionsOf(run(ALGEBRA["difference by asking"]).frame)[1]).toMatch(
    /5 members in about half of the 3 inputs would take 7 steps, no more than the 12 /,
  );
  expect(captionsOf(run(ALGEBRA["difference by removing"]).frame)[1]).toMatch(
    /30 members in about half of the 4 inputs would take 60 steps, more than the 34 /,
  );
});

test("the captions carry a weighted score from input to input", () => {
  const captions = captionsOf(run(ALGEBRA.weights).frame).filter((caption) => caption.includes("ann"));
  expect(captions.map((caption) => caption.match(/([\d.]+)\.$/)[1])).toEqual(["1.5", "5.5", "15.5", "15.5"]);
});
