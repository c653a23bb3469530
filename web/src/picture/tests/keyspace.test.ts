import { Playground } from "glasskey";
import { expect, test } from "vitest";
import { panelsOf } from "../views/panels.ts";
import { captionsOf, checkScenarios, momentsOf, NOW, placed } from "./checks.ts";
import { EVICTION, EXPIRY, KEYSPACE } from "./scenarios/keyspace.ts";

const frameOf = (subject) => (script) => {
  const playground = new Playground(1, NOW);
  const { mechanisms } = playground.run(script, NOW).entries.at(-1);
  return playground.exhibit(mechanisms.find((one) => one.subject === subject).id).frame;
};

const drawingOf = (moment, id) => panelsOf(moment).find((panel) => panel.id === id).drawing;

checkScenarios(KEYSPACE, frameOf("keyspace"));
checkScenarios(EXPIRY, frameOf("expiry"));
checkScenarios(EVICTION, frameOf("eviction"));
checkScenarios(
  { "an empty keyspace": "keyspace", "no deadlines": "expiry", "no limit": "eviction" },
  (subject) => new Playground(1, NOW).mechanism(subject).frame,
);

test("buckets lie in the cursor's order, each old one over the two that it splits into", () => {
  const [, start] = momentsOf(frameOf("keyspace")(KEYSPACE["a scan during growth"]));
  const boxes = placed(drawingOf(start, "keyspaceScan"), "box").sort((a, b) => a.x - b.x);
  const lane = (buckets) => boxes.filter(({ piece }) => piece.key.startsWith(`turn${buckets}:`));
  const numbers = (some) => some.map(({ piece }) => Number(piece.key.split(":")[1]));
  expect(numbers(lane(8))).toEqual([0, 4, 2, 6, 1, 5, 3, 7]);
  for (const [turn, old] of lane(8).entries()) {
    const halves = lane(16).slice(2 * turn, 2 * turn + 2);
    expect([halves[0].x, ...numbers(halves)]).toEqual([old.x, numbers([old])[0], numbers([old])[0] + 8]);
  }
  expect(numbers(lane(16).filter(({ emphasis }) => emphasis === "trail"))).toEqual([0, 8, 4, 12]);
});

test("a command that opens its key twice is drawn with one lookup", () => {
  const captions = captionsOf(frameOf("keyspace")("SET a v\nSET b v NX EX 9"));
  expect(captions.filter((caption) => caption.includes("hashes to"))).toHaveLength(1);
});

test("the evicted keys are those that the captions name, in order", () => {
  const frame = frameOf("eviction")(EVICTION["by recency"]);
  const named = captionsOf(frame).flatMap((caption) => caption.match(/^Evicting (\S+)/)?.[1] ?? []);
  expect(named.length).toBeGreaterThan(0);
  expect(drawingOf(momentsOf(frame).at(-1), "evicted").pieces.map(({ label }) => label.text)).toEqual(named);
});
