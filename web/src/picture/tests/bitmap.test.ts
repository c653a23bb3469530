import { expect, test } from "vitest";
import { panelsOf } from "../views/panels.ts";
import { captionsOf, checkScenarios, momentsOf, placed, run } from "./checks.ts";
import { BITMAP } from "./scenarios/bitmap.ts";

checkScenarios(BITMAP);

const drawingOf = (script, id) => panelsOf(momentsOf(run(script).frame).at(-1)).find((one) => one.id === id)?.drawing;
const textsOf = (script, id) => placed(drawingOf(script, id), "text").map(({ text }) => text);

test.each([
  ["bit that lengthens", "12 bytes of zeros lengthen it from 1 to 13 bytes"],
  ["bit past the end", "Bit 4000000000 lies past the end of the string"],
  ["count of bytes", "The range 1 to 2 counts bytes, not bits, and takes in bits 8 to 23."],
  ["count of bytes", "reads 2 bytes and finds 12 set"],
  ["empty bitmap", "read as 0 bits, of which 0 are set"],
  ["first zero", "The first 0 is bit 12"],
  ["zero past the end", "every bit reads as 0: bit 16"],
  ["fields that overflow", "250 + 10 = 260 is outside 0 to 255, so WRAP keeps only its lowest bits: 4."],
  ["fields that overflow", "0 − 100 = -100 is outside -16 to 15, so SAT stores a limit of that range: -16."],
  ["fields that overflow", "4 is outside 0 to 3, so FAIL leaves it at 0 and answers nil."],
  ["BITOP ONE", "In byte 0, ONE sets each bit where exactly one source has a 1: 00010110."],
  ["BITOP AND", "3 bytes; 2 shorter ones read as zeros"],
  [
    "append that grows",
    "needs 12 bytes and has room for 5, so Redis asks for twice that, 24, which the allocator rounds up to 28.",
  ],
])("%s says: %s", (name, phrase) => {
  expect(captionsOf(run(BITMAP[name]).frame)).toContainEqual(expect.stringContaining(phrase));
});

test("the lit bits of a count are as many as the reply", () => {
  const boxes = placed(drawingOf(BITMAP["count of bytes"], "bitmap"), "box");
  expect(boxes.filter(({ emphasis }) => emphasis === "focus")).toHaveLength(12);
});

test("a sparse bitmap shows each set bit, and the zeros between them as runs", () => {
  const texts = textsOf(BITMAP["sparse bitmap"], "bitmap");
  const shapes = drawingOf(BITMAP["sparse bitmap"], "bitmap").pieces.flatMap((piece) => piece.shapes);
  expect(shapes.filter(({ text, tone }) => text === "1" && tone === "score")).toHaveLength(3);
  expect(texts).toEqual(expect.arrayContaining(["49,999 zero bytes", "byte 50000", "74,998 zero bytes"]));
});

test.each([
  ["SETBIT k 9 1\nGET k", true],
  ["SETBIT k 9 1\nRENAME k other\nGET other", true],
  [`EVAL "return redis.call('SETBIT','k',9,1)" 0`, true],
  ["PFADD k a\nGETBIT k 9", true],
  ["SETBIT k 9 1\nAPPEND k text", false],
])("whether %s is drawn as bits", (script, isBitmap) => {
  expect([Boolean(drawingOf(script, "bitmap")), Boolean(drawingOf(script, "text"))]).toEqual([isBitmap, !isBitmap]);
});

test("a header is drawn field by field", () => {
  const texts = textsOf(BITMAP["append that grows"], "text").join("|");
  expect(texts).toContain("len 12|0c|alloc 28|1c|flags|01|h|68");
  expect(texts).toContain("spare|16 bytes");
});
