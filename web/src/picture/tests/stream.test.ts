import { expect, test } from "vitest";
import { panelsOf } from "../views/panels.ts";
import { captionsOf, checkScenarios, momentsOf, placed, run } from "./checks.ts";
import { READ, SCENARIOS } from "./scenarios/stream.ts";

checkScenarios(SCENARIOS);

const lastPanels = (script) => panelsOf(momentsOf(run(script).frame).at(-1));
const textsOf = ({ drawing }, key) =>
  placed(drawing, "text")
    .filter(({ piece }) => piece.key.startsWith(key))
    .map(({ text }) => text);

test("a prefix that nodes share is drawn once", () => {
  const [tree] = lastPanels(SCENARIOS.range);
  expect(textsOf(tree, "edge")).toEqual(["00×6", "00", "64 00×8", "01", "f4 00×8", "03", "84 00×8"]);
});

test("a range goes down the tree, along a listpack, and past a tombstone", () => {
  expect(captionsOf(run(SCENARIOS.range).frame).slice(1)).toEqual([
    "Bytes 1 to 6 of 700-0 match the only edge, in one step.",
    "No path spells 700-0, so Redis takes the nearest one below it, to the listpack of 500-0.",
    "A listpack has no index, so Redis steps over 2 entries before 700-0.",
    "Redis reads 3 entries, across 2 listpacks, and passes over 1 deleted one.",
  ]);
});

test("a cursor stands at the end of the last entry delivered", () => {
  const [{ drawing }] = lastPanels(READ);
  const entry = placed(drawing, "box").find(({ piece }) => piece.key === "entry300-0");
  const cursor = drawing.pieces.find(({ key }) => key.startsWith("cursor"));
  expect([cursor.x, cursor.y]).toEqual([entry.x + entry.width, entry.piece.y]);
});

test("a pending entry has its consumer, deliveries and idle time by the engine's clock", () => {
  const [, groups] = lastPanels(`${READ}\n.wait 90s\nXCLAIM orders workers ben 0 300`);
  expect(textsOf(groups, "pending").slice(3)).toEqual([
    ...["200-0", "amy", "sent 1× · idle 1 min 30 s"],
    ...["300-0", "ben", "sent 2× · idle 0 ms"],
  ]);
});

test("a group's counts are drawn whole, however large", () => {
  const { frame } = run(
    ".fill 200000 XADD s * t 1\nXGROUP CREATE s g 0\nXREADGROUP GROUP g ann COUNT 100000 STREAMS s >",
  );
  const texts = panelsOf(momentsOf(frame).at(-1)).flatMap(({ drawing }) => placed(drawing, "text"));
  expect(texts.map(({ text }) => text)).toContain("lag 100,000 · 100,000 pending");
});
