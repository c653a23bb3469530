// A dict: each table's buckets in wrapped lines, with chains hanging from them.
import type { Chained } from "glasskey";
import { flow } from "../drawing/flow.ts";
import { textWidth } from "../drawing/measure.ts";
import { arrow, box, caret, clamp, type Emphasis, type Piece, sum, text } from "../drawing/shapes.ts";
import { describe } from "../text/descriptions.ts";
import { words } from "../text/words.ts";
import { type Line, labelLine, line, stacked, widthFor } from "./cells.ts";
import {
  emphasisOn,
  emphasisOnPart,
  isGap,
  type Moment,
  type Panel,
  perReel,
  type Reel,
  type RowOf,
  rowOf,
  statesOf,
  withGaps,
} from "./moment.ts";

const TABLES = ["table0", "table1"] as const;
const BUCKET_HEIGHT = 24;
const LINK = 15;
const TITLE_HEIGHT = 22;
const CURSOR_HEIGHT = 16;
const WIDEST = 140;
const SHORTEST_FOLDED_RUN = 3;
/** A table up to this size shows every bucket, however empty. */
const SMALL_TABLE = 16;

type Table = RowOf<(typeof TABLES)[number]>;

/** The room that a bucket, or a run of empty or unseen ones, needs at its fullest. */
interface Slot {
  kind: "bucket" | "empty" | "gap";
  index: number;
  count: number;
  width: number;
  depth: number;
}

export function layoutDict(moment: Moment): Panel | undefined {
  const tables = TABLES.flatMap((id) => rowOf(moment.scene, id) ?? []);
  if (tables.length === 0) return undefined;
  const pieces: Piece[] = [];
  let top = 0;
  for (const table of tables) {
    if (tables.length > 1) {
      const title = words.dict[table.id](table.len, table.header.used);
      const shapes = [text(0, TITLE_HEIGHT / 2 - 2, title, "note", "ink", "start")];
      pieces.push({ key: `title${table.id}`, x: 0, y: top, shapes });
      top += TITLE_HEIGHT;
    }
    top = layoutTable(moment, table, top, pieces) + 10;
  }
  const isIndex = rowOf(moment.scene, "skiplist") !== undefined;
  const guide = tables.length > 1 ? words.dict.rehashGuide : words.dict.guide(isIndex, tables[0]?.len ?? 0);
  return { id: "dict", title: words.dict.title, guide, drawing: { width: moment.width, height: top - 10, pieces } };
}

/** Adds a table's pieces, and returns where it ends. */
function layoutTable(moment: Moment, table: Table, top: number, pieces: Piece[]): number {
  const { step, reel } = moment;
  const { cursor } = table.header;
  const slots = slotsOf(reel).get(table.len) ?? [];
  const headroom = cursor === undefined ? 0 : CURSOR_HEIGHT;
  const share = Math.floor(moment.width / slots.length);
  const widest = Math.max(...slots.map((slot) => slot.width));
  const stretch = clamp(Math.floor((moment.width - sum(slots.map((slot) => slot.width))) / slots.length), 0, 40);
  // Buckets are equally wide whenever one line can hold them so.
  const widthOf = (slot: Slot): number => (widest <= share ? Math.min(share, widest + 64) : slot.width + stretch);
  const sized = slots.map((slot) => [{ ...slot, width: widthOf(slot), height: headroom + BUCKET_HEIGHT + slot.depth }]);
  const { placed, height } = flow(sized, moment.width, 0, 12);
  const chains = new Map(table.cells.map(({ index, cell }) => [index, cell.chain]));

  for (const slot of placed) {
    const { index, count, width, x } = slot;
    const y = top + slot.y + headroom;
    const isEmptied = cursor !== undefined && index + count <= cursor;
    const emphasis = emphasisOn(step, table.id, index, count) ?? (isEmptied ? "ghost" : undefined);
    const name = slotName(slot);
    const shapes = [
      box(0, 0, width, BUCKET_HEIGHT, slot.kind === "gap" ? "gap" : "plain", { emphasis }),
      text(width / 2, BUCKET_HEIGHT / 2, name.text, name.font, emphasis === "focus" ? "step" : name.tone),
    ];
    pieces.push({ key: `bucket${table.len}:${index}`, x, y, shapes, layer: 1 });
    if (cursor !== undefined && index <= cursor && cursor < index + count) {
      pieces.push(cursorPiece(x + width / 2, y, moment.width));
    }

    let depth = BUCKET_HEIGHT;
    chains.get(index)?.forEach((element, place) => {
      const lit = emphasisOnPart(step, table.id, index, place);
      const piece = elementPiece(element, lit, index);
      pieces.push({ ...piece, x: x + width / 2, y: y + depth });
      depth += depthOf(element);
    });
  }
  return top + height;
}

function cursorPiece(x: number, y: number, room: number): Piece {
  const fitsOnRight = x + 9 + textWidth(words.dict.cursor, "hint") <= room;
  const name = text(fitsOnRight ? 9 : -9, -9, words.dict.cursor, "hint", "step", fitsOnRight ? "start" : "end");
  return { key: "cursor", x, y, shapes: [caret(0, -3), name] };
}

/** Keyed by the element alone, so that a rehash shows it gliding from one table to the other. */
function elementPiece(element: Chained, emphasis: Emphasis, bucket: number): Omit<Piece, "x" | "y"> {
  const lines = linesOf(element);
  const [width, height] = [widthFor(lines, 32) + 2, depthOf(element) - LINK];
  return {
    key: `element${element.key.id}`,
    layer: 3,
    label: element.key,
    description: describe.chained(element, bucket),
    shapes: [
      arrow(0, 0, "down", LINK, { emphasis }),
      box(-width / 2, LINK, width, height, "member", { emphasis, radius: lines.length > 1 ? 8 : height / 2 }),
      ...stacked(lines, 0, LINK + height / 2),
    ],
  };
}

const linesOf = ({ key, value, deadline }: Chained): Line[] => [
  labelLine(key, "name", "member", WIDEST),
  ...(value ? [labelLine(value, "value", "score", WIDEST)] : []),
  ...(deadline === undefined ? [] : [line(words.dict.deadline(deadline), "hint", "deadline")]),
];

const depthOf = ({ value, deadline }: Chained): number =>
  LINK + 24 + (value ? 16 : 0) + (deadline === undefined ? 0 : 16);

function slotName({ kind, index, count }: Omit<Slot, "width" | "depth">): Line {
  if (kind === "bucket") return line(String(index), "value", "muted");
  return line(kind === "gap" ? words.countMore(count) : words.dict.empty(count), "hint", "muted");
}

/** A table is known by its size, since the new table takes the old one's id when a rehash ends. */
const slotsOf = perReel((reel: Reel): Map<number, Slot[]> => {
  const needs = new Map<number, Map<number, Slot>>();
  const measured = new Set<Chained[]>();
  for (const table of TABLES.flatMap((id): Table[] => statesOf(reel, id))) {
    const slots = needs.get(table.len) ?? new Map<number, Slot>();
    needs.set(table.len, slots);
    for (const { index, cell } of table.cells.filter((placed) => !measured.has(placed.cell.chain))) {
      measured.add(cell.chain);
      const slot = slots.get(index) ?? sizedSlot("bucket", index, 1);
      slot.width = Math.max(slot.width, ...cell.chain.map((element) => widthFor(linesOf(element), 32) + 8));
      slot.depth = Math.max(slot.depth, sum(cell.chain.map(depthOf)));
      slots.set(index, slot);
    }
  }
  const visited = visitedBuckets(reel);
  const folded = [...needs].map(([len, slots]): [number, Slot[]] => {
    const ordered = [...slots.values()].sort((a, b) => a.index - b.index);
    const all = withGaps(ordered, len).map((item) => (isGap(item) ? sizedSlot("gap", item.index, item.count) : item));
    const isIdle = (slot: Slot): boolean =>
      len > SMALL_TABLE && slot.kind === "bucket" && slot.depth === 0 && !visited.has(`${len}:${slot.index}`);
    return [len, foldRuns(all, isIdle)];
  });
  return new Map(folded);
});

function sizedSlot(kind: Slot["kind"], index: number, count: number): Slot {
  return { kind, index, count, width: widthFor([slotName({ kind, index, count })], 26), depth: 0 };
}

function visitedBuckets({ frame, scenes }: Reel): Set<string> {
  const visits = frame.steps.flatMap(({ focus }, nth) =>
    focus
      .filter((spot) => spot.len === 1 && spot.row.startsWith("table"))
      .map((spot) => `${scenes[nth + 1]?.rows.find((row) => row.id === spot.row)?.len}:${spot.index}`),
  );
  return new Set(visits);
}

function foldRuns(slots: Slot[], isIdle: (slot: Slot) => boolean): Slot[] {
  const folded: Slot[] = [];
  let run: Slot[] = [];
  const endRun = (): void => {
    const [first] = run;
    folded.push(...(first && run.length >= SHORTEST_FOLDED_RUN ? [sizedSlot("empty", first.index, run.length)] : run));
    run = [];
  };
  for (const slot of slots) {
    if (isIdle(slot)) {
      run.push(slot);
    } else {
      endRun();
      folded.push(slot);
    }
  }
  endRun();
  return folded;
}
