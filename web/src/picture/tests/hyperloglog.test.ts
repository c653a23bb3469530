import { expect, test } from "vitest";
import { panelsOf } from "../views/panels.ts";
import { captionsOf, checkScenarios, momentsOf, placed, run } from "./checks.ts";
import { HYPERLOGLOG } from "./scenarios/hyperloglog.ts";

checkScenarios(HYPERLOGLOG);

const lastPanels = (script) => panelsOf(momentsOf(run(script).frame).at(-1));
const textsOf = (panels, id) => placed(panels.find((panel) => panel.id === id).drawing, "text").map(({ text }) => text);

// PFDEBUG DECODE on Redis 8.8.0: Z:12711 v:2,1 Z:3672
test("an element's hash leads to the opcodes that Redis has", () => {
  const panels = lastPanels("PFADD visits a");
  expect(textsOf(panels, "hllHash")).toEqual(expect.arrayContaining(["10", "1 zero + 1 = value 2", "register 12711"]));
  const opcodes = textsOf(panels, "hllString").filter((text) => text.includes("×"));
  expect(opcodes).toEqual(["XZERO ×12711", "VAL 2 ×1", "XZERO ×3672"]);
});

test("the heat map has a stroke for each register in use, in a handful of paths", () => {
  const { frame } = run(HYPERLOGLOG["hll at rest"]);
  const { pieces } = panelsOf(momentsOf(frame)[0]).find(({ id }) => id === "hllHeat").drawing;
  const paths = pieces.find(({ key }) => key === "heat").shapes.filter(({ kind }) => kind === "path");
  const { counts } = frame.after.rows.find(({ id }) => id === "hllRegisters").header;
  expect(paths.slice(0, 7).map(({ d }) => d.split("M").length - 1)).toEqual(counts.slice(1, 8));
  expect(paths).toHaveLength(8);
});

test.each([
  ["hll turns dense", "hll-sparse-max-bytes (28 here, 3,000 by default)"],
  ["hll turns dense", "never turns sparse again"],
  ["hll union", "estimates 5 distinct elements in the union"],
  ["hll union", "nobody raises none"],
  ["hll merge", "it goes to all."],
  ["hll split", "nothing changes"],
])("%s says: %s", (name, phrase) => {
  expect(captionsOf(run(HYPERLOGLOG[name]).frame)).toContainEqual(expect.stringContaining(phrase));
});

test("a string command shows the bytes too, and a spoilt string has no registers", () => {
  expect(lastPanels(HYPERLOGLOG["hll spoilt"]).map(({ id }) => id)).toEqual(["hllString", "text", "textRoom"]);
  expect(lastPanels(HYPERLOGLOG["hll no longer one"]).map(({ id }) => id)).toEqual(["text", "textRoom"]);
});

test("the panels keep their order while the string turns dense", () => {
  const orders = momentsOf(run(HYPERLOGLOG["hll turns dense"]).frame).map((moment) =>
    panelsOf(moment)
      .map(({ id }) => id)
      .join(),
  );
  expect([...new Set(orders)]).toEqual(["hllHash,hllHeat,hllString"]);
});
