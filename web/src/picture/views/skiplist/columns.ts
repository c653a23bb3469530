// Where a skiplist's towers and gaps stand, and how high its levels are.
import { textWidth } from "../../drawing/measure.ts";
import { clamp, sum } from "../../drawing/shapes.ts";
import { towerKey } from "../../scenes.ts";
import { words } from "../../text/words.ts";
import { gapLines, type Line, labelLine, line, widthFor } from "../cells.ts";
import {
  type CellOf,
  type Gap,
  isGap,
  type Moment,
  overlaps,
  perReel,
  type Reel,
  type RowOf,
  rowOf,
  statesOf,
  withGaps,
} from "../moment.ts";

export type Tower = CellOf<"skiplist">;

export interface Column {
  /** The last column has no item: it is the end of the list. */
  item: Tower | Gap | undefined;
  x: number;
  width: number;
}

export interface Grid {
  columns: Column[];
  levels: number;
  levelHeight: number;
  /** The line that the towers stand on; their members hang below it. */
  floor: number;
  gutter: number;
  marginWidth: number;
  width: number;
}

export const NAME_HEIGHT = 42;
const TOP = 8;
const NARROWEST = 44;
const WIDEST = 116;
const END_WIDTH = 26;
const NARROW_PICTURE = 520;
/** What the rest of a sorted set's picture needs: names, ranks, headings and the dict. */
const OTHER_HEIGHT = 330;

export const towerOf = (column: Column): Tower | undefined =>
  column.item && !isGap(column.item) ? column.item : undefined;

/** The middle of a level, where its links run. */
export const heightOf = (grid: Grid, level: number): number => grid.floor - (level + 0.5) * grid.levelHeight;

export const nameLines = ({ cell: { member } }: Tower): Line[] =>
  member
    ? [labelLine(member.member, "name", "member", WIDEST), scoreLine(member.score)]
    : [line(words.skiplist.head, "note", "ink")];

const scoreLine = (score: string): Line => labelLine({ text: score, bytes: 1, id: 0 }, "value", "score", WIDEST);

export function gridOf(moment: Moment, row: RowOf<"skiplist">): Grid {
  const plan = planOf(moment.reel);
  const isNarrow = moment.width < NARROW_PICTURE;
  const marginWidth = isNarrow ? 34 : 54;
  const spare = moment.width - marginWidth - END_WIDTH - plan.width - 2;
  const gutter = clamp(Math.floor(spare / plan.columns), 26, 64);
  const levelHeight = clamp(Math.floor((moment.height - OTHER_HEIGHT) / plan.levels), 24, 40);

  let x = 2;
  const columns = [...itemsOf(row, plan.kept), undefined].map((item): Column => {
    const column = { item, x, width: item ? widthOf(item, row.len) : END_WIDTH };
    x += column.width + gutter;
    return column;
  });
  const width = 2 + plan.width + plan.columns * gutter + END_WIDTH;
  const floor = TOP + plan.levels * levelHeight;
  return { columns, levels: plan.levels, levelHeight, floor, gutter, marginWidth, width };
}

const towerWidths = new WeakMap<Tower["cell"], number>();

function widthOf(item: Tower | Gap, len: number): number {
  if (isGap(item)) return widthFor(gapLines(item.count), NARROWEST);
  const width = towerWidths.get(item.cell) ?? widthFor(nameLines(item), NARROWEST);
  towerWidths.set(item.cell, width);
  return Math.max(width, textWidth(String(len), "value"));
}

function itemsOf(row: RowOf<"skiplist">, kept: Set<string> | undefined): (Tower | Gap)[] {
  const { cells, len } = row;
  if (!kept) return withGaps(cells, len);
  const isKept = (tower: Tower | undefined): boolean => tower !== undefined && kept.has(tower.key);
  // Folding a lone tower would save no room.
  const isLone = ({ index }: Tower, nth: number): boolean =>
    [-1, 1].every((side) => isKept(cells[nth + side]) && cells[nth + side]?.index === index + side);
  return withGaps(
    cells.filter((tower, nth) => isKept(tower) || isLone(tower, nth)),
    len,
  );
}

interface Plan {
  levels: number;
  /** The most columns, and the most room that they take without gutters. */
  columns: number;
  width: number;
  /** The towers to draw, if not all of the window's. */
  kept: Set<string> | undefined;
}

const planOf = perReel((reel: Reel): Plan => {
  const states = statesOf(reel, "skiplist");
  const isWindowed = states.some((row) => row.cells.length < row.len);
  const kept = isWindowed ? towersInPlay(reel) : undefined;
  const plan = { levels: 1, columns: 1, width: 0, kept };
  for (const row of states) {
    const items = itemsOf(row, kept);
    plan.columns = Math.max(plan.columns, items.length);
    plan.width = Math.max(plan.width, sum(items.map((item) => widthOf(item, row.len))));
    plan.levels = Math.max(plan.levels, ...row.cells.map(({ cell }) => cell.links.length));
  }
  return plan;
});

/** In a long list, the towers that the command looks at or changes. The others would only push them out of view. */
function towersInPlay({ frame, scenes }: Reel): Set<string> | undefined {
  const inPlay = new Set<string>();
  for (const [nth, { event, focus }] of frame.steps.entries()) {
    if (event.kind === "capped" || event.kind === "converted") return undefined;
    const scene = scenes[nth + 1];
    const towers = (scene && rowOf(scene, "skiplist")?.cells) ?? [];
    for (const { key, index, cell } of towers) {
      for (const { part } of focus.filter((spot) => overlaps(spot, "skiplist", index))) {
        inPlay.add(key);
        const next = part === undefined ? undefined : cell.links[part]?.to;
        if (next !== undefined) inPlay.add(towerKey(next));
      }
    }
    if (inPlay.size > 0 && towers[0]) inPlay.add(towers[0].key);
  }
  return inPlay.size > 0 ? inPlay : undefined;
}
