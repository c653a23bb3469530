// The player, the layouts and the captions, on frames from the real engine.
import { readFileSync } from "node:fs";
import init, { Playground } from "glasskey";
import { describe, expect, test, vi } from "vitest";
import { boundsOf } from "../drawing/shapes.ts";
import { dwellMs } from "../playback.ts";
import { conversionStep, scenesOf } from "../scenes.ts";
import { captionAt } from "../text/captions.ts";
import { conversionSummary } from "../text/conversions.ts";
import { plain } from "../text/rich.ts";
import { gaugesOf } from "../views/gauges.ts";
import { momentAt } from "../views/moment.ts";
import { panelsOf } from "../views/panels.ts";
import { encodingOf } from "../views/summary.ts";
import { SCENARIOS } from "./scenarios.ts";

await init({ module_or_path: readFileSync(new URL("../../../../pkg/glasskey_bg.wasm", import.meta.url)) });

vi.setConfig({ testTimeout: 60_000 });

const NOW = 1_700_000_000_000;
const WIDE = { width: 950, height: 740, opened: new Set() };
const PHONE = { width: 300, height: 420, opened: new Set() };

function run(script, playground = new Playground(1, NOW)) {
  const entry = playground.run(script, NOW).entries.findLast(({ thumbnails }) => thumbnails.length > 0);
  return { frame: playground.exhibit(entry.thumbnails[0].id).frame, reply: entry.outcome.reply, playground };
}

function momentsOf(frame, viewing = WIDE) {
  const reel = { frame, scenes: scenesOf(frame) };
  return reel.scenes.map((_, position) => momentAt(reel, position, viewing));
}

const captionsOf = (frame) => momentsOf(frame).map(({ position, scene }) => plain(captionAt(frame, position, scene)));

const placed = (drawing, kind) =>
  drawing.pieces.flatMap((piece) =>
    piece.shapes
      .filter((shape) => shape.kind === kind)
      .map((shape) => ({ piece, text: shape.text, emphasis: shape.emphasis, ...boundsOf(piece, shape) })),
  );

const overlap = (a, b) =>
  Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x) > 0.01 &&
  Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y) > 0.01;

const contains = (a, b) =>
  a.x <= b.x && a.y <= b.y && a.x + a.width >= b.x + b.width && a.y + a.height >= b.y + b.height;

function pairsOf(items, clash) {
  const pairs = [];
  for (let a = 0; a < items.length; a++) {
    for (let b = 0; b < a; b++) if (clash(items[a], items[b])) pairs.push([items[a], items[b]]);
  }
  return pairs;
}

function faultsOf({ id, drawing }, room) {
  const [texts, boxes] = [placed(drawing, "text"), placed(drawing, "box")];
  const page = { x: -1, y: -1, width: drawing.width + 2, height: drawing.height + 2 };
  const crosses = (a, b) => overlap(a, b) && !contains(a, b) && !contains(b, a);
  return [
    ...pairsOf(texts, overlap).map(([a, b]) => `"${a.text}" overlaps "${b.text}"`),
    ...pairsOf(boxes, crosses).map(([a, b]) => `${a.piece.key} crosses ${b.piece.key}`),
    ...pairsOf(drawing.pieces, (a, b) => a.key === b.key).map(([a]) => `${a.key} is there twice`),
    ...[...texts, ...boxes].filter((one) => !contains(page, one)).map((one) => `${one.piece.key} is cut off`),
    ...(id !== "skiplist" && drawing.width > room ? [`${id} does not wrap`] : []),
  ];
}

const skiplistAt = (moment) => panelsOf(moment).find(({ id }) => id === "skiplist").drawing;

describe.each(Object.entries(SCENARIOS))("%s", (_, script) => {
  const { frame: first } = run(script);
  const frames = first.textbook ? [first, first.textbook] : [first];

  test("before plus the writes is after", () => {
    for (const frame of frames) {
      const { form, rows } = scenesOf(frame).at(-1);
      const unkeyed = rows.map((row) => ({ ...row, cells: row.cells.map(({ key: _, ...cell }) => cell) }));
      expect({ form, rows: unkeyed }).toEqual(frame.after);
    }
  });

  test("nothing overlaps or is cut off at any step", () => {
    const viewings = [WIDE, PHONE, { ...PHONE, opened: "all" }];
    for (const moment of frames.flatMap((frame) => viewings.flatMap((viewing) => momentsOf(frame, viewing)))) {
      const faults = panelsOf(moment).flatMap((panel) => faultsOf(panel, moment.width));
      expect(faults, `step ${moment.position}, ${moment.width} px`).toEqual([]);
    }
  });

  test("every caption is one whole sentence", () => {
    for (const caption of frames.flatMap(captionsOf)) {
      expect(caption).toMatch(/\.$/);
      expect(caption).not.toMatch(
        /\. |undefined|NaN|\[object|(?<![\d,.]|level |node |rank )1 (byte|member|step|level|element|field)s\b/,
      );
    }
  });
});

describe("the drawn rank equals the reply", () => {
  test.each([8, 60, 3000])("among %i members", (members) => {
    const { playground } = run(
      `CONFIG SET zset-max-listpack-entries 0\n.fill ${members} ZADD board {rand} m{i}\nZCARD board`,
    );
    for (const command of ["ZRANK", "ZREVRANK"]) {
      for (let nth = 1; nth < members; nth += Math.ceil(members / 8)) {
        const { frame, reply } = run(`${command} board m${nth}`, playground);
        for (const walk of [frame, frame.textbook]) {
          const drawing = skiplistAt(momentsOf(walk).at(-1));
          const tower = drawing.pieces.find(({ label }) => label?.text === `m${nth}`);
          const texts = placed(drawing, "text");
          const rank = texts.find(({ piece }) => piece.key === `rank${tower.key}`).text;
          expect(reply.lines[0].map(({ text }) => text).join("")).toBe(`(integer) ${rank}`);

          const counted = texts.filter(({ piece }) => piece.key.startsWith("bracket")).map(({ text }) => Number(text));
          expect(counted.reduce((total, span) => total + span, 0)).toBe(walk.steps.at(-1).event.sum);
        }
      }
    }
  });
});

test("a tower that moves keeps its key, and the skiplist keeps its size", () => {
  const drawings = momentsOf(run(SCENARIOS["skiplist score moves"]).frame).map(skiplistAt);
  const [before, after] = [drawings[0], drawings.at(-1)].map(({ pieces }) =>
    pieces.find(({ label }) => label?.text === "bo"),
  );
  expect(after.key).toBe(before.key);
  expect(after.x).toBeGreaterThan(before.x);
  expect(new Set(drawings.map(({ width, height }) => `${width}×${height}`)).size).toBe(1);
});

test("the towers and gaps of a large skiplist add up to its members", () => {
  for (const moment of momentsOf(run(SCENARIOS["large skiplist rank"]).frame)) {
    const { pieces } = skiplistAt(moment);
    const gaps = pieces
      .filter(({ key }) => key.startsWith("gap"))
      .map((gap) => Number(gap.description.replace(/\D/g, "")));
    expect(gaps.reduce((total, count) => total + count, pieces.filter(({ label }) => label).length)).toBe(5000);
  }
});

test("a conversion names the setting, shows it passed, and says whether it can turn back", () => {
  const { frame } = run(SCENARIOS["listpack to skiplist"]);
  const [captions, start] = [captionsOf(frame), conversionStep(frame)];
  expect(conversionSummary(frame.conversions[0])).toBe("listpack → skiplist: 5 members, limit 4");
  expect(captions[start]).toContain("zset-max-listpack-entries (4 here, 128 by default)");
  expect(gaugesOf(momentsOf(frame)[start]).filter(({ isPassed }) => isPassed)).toMatchObject([{ value: 5 }]);
  expect(captions.join(" ")).toContain("never turns it back");
  expect(captionsOf(run(SCENARIOS["listpack to quicklist"]).frame).join(" ")).toContain("turns back into a listpack");
});

test("a copied element is in focus in the old structure and in the new", () => {
  const moments = momentsOf(run(SCENARIOS["listpack to skiplist"]).frame);
  const copies = moments.filter(({ step }) => step?.event.kind === "elementCopied");
  expect(copies).toHaveLength(4);
  for (const moment of copies) {
    const isCopy = ({ piece, emphasis }) => emphasis === "focus" && piece.label?.id === moment.step.event.element.id;
    const showing = panelsOf(moment).filter(({ drawing }) => placed(drawing, "box").some(isCopy));
    expect(showing.map(({ id }) => id)).toEqual(["listpack", "skiplist", "dict"]);
  }
});

test.each(["large listpack to skiplist", "large listpack to hashtable", "large intset to hashtable"])(
  "%s keeps the source and the dict to a line each, with the copy in both",
  (name) => {
    const { frame } = run(SCENARIOS[name]);
    const copies = [WIDE, PHONE]
      .flatMap((viewing) => momentsOf(frame, viewing))
      .filter(({ step }) => step?.event.kind === "elementCopied");
    expect(copies.length).toBeGreaterThan(0);
    for (const moment of copies) {
      const panels = panelsOf(moment);
      const isCopy = ({ piece, emphasis }) => emphasis === "focus" && piece.label?.id === moment.step.event.element.id;
      expect(panels.filter(({ drawing }) => !placed(drawing, "box").some(isCopy))).toEqual([]);
      const buckets = panels.at(-1).drawing.pieces.filter(({ key }) => key.startsWith("bucket"));
      for (const pieces of [panels[0].drawing.pieces, buckets]) expect(new Set(pieces.map(({ y }) => y)).size).toBe(1);
      expect(encodingOf(moment)).toBe(`${frame.before.form.encoding} → ${frame.after.form.encoding}`);
    }
  },
);

test("a bucket that a conversion has filled is never drawn empty", () => {
  const filled = new Map();
  for (const moment of momentsOf(run(SCENARIOS["large listpack to hashtable"]).frame)) {
    if (moment.step?.event.kind !== "elementCopied") continue;
    filled.set(moment.step.focus.find(({ row }) => row === "table0").index, moment.step.event.element.id);
    const { drawing } = panelsOf(moment).at(-1);
    const names = placed(drawing, "text")
      .filter(({ piece }) => piece.key.startsWith("bucket"))
      .map(({ text }) => text);
    const expected = [...filled].filter(([bucket]) => names.includes(String(bucket))).map(([, id]) => id);
    expect(drawing.pieces.map(({ label }) => label?.id)).toEqual(expect.arrayContaining(expected));
  }
  expect(filled.size).toBeGreaterThan(1);
});

test.each(["skiplist insert", "skiplist delete", "skiplist score moves"])(
  "ranks agree with the count throughout: %s",
  (name) => {
    for (const moment of momentsOf(run(SCENARIOS[name]).frame)) {
      const ranks = placed(skiplistAt(moment), "text")
        .filter(({ piece }) => piece.key.startsWith("rank"))
        .map(({ text }) => Number(text));
      const { members } = moment.scene.rows[0].header;
      expect(ranks.at(-1), `step ${moment.position}`).toBe(members - 1);
      expect(new Set(ranks).size).toBe(ranks.length);
    }
  },
);

test("an arriving tower hides no backward link", () => {
  for (const moment of momentsOf(run(SCENARIOS["skiplist insert"]).frame)) {
    const links = skiplistAt(moment).pieces.filter(({ key }) => key.startsWith("back"));
    expect(links).toHaveLength(moment.scene.rows[0].header.members - 1);
  }
});

test("a listpack's end byte shares a line with its last record", () => {
  const { frame } = run(SCENARIOS["listpack deadlines"]);
  for (let width = 320; width < 900; width += 10) {
    const [last, end] = panelsOf(momentsOf(frame, { ...WIDE, width }).at(-1))[0].drawing.pieces.slice(-2);
    expect(end.y, `${width} px`).toBe(last.y);
  }
});

test("a frame of hundreds of steps plays in half a minute", () => {
  const { frame } = run(`ZADD board ${Array.from({ length: 200 }, (_, nth) => `${nth} m${nth}`).join(" ")}`);
  expect(frame.steps.length).toBeGreaterThan(200);
  expect(frame.steps.reduce((total, _, position) => total + dwellMs(frame, position), 0)).toBeLessThan(30_000);
});
