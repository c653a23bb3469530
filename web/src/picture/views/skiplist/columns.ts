// Where a skiplist's towers and gaps stand, and how high its levels are.
import { halve, shorten, textWidth } from "../../drawing/measure.ts";
import { clamp } from "../../drawing/shapes.ts";
import { shown } from "../../text/rich.ts";
import { words } from "../../text/words.ts";
import { gapLines, type Line, line } from "../cells.ts";
import {
  type CellOf,
  conversionAt,
  type Gap,
  isGap,
  type Moment,
  perReel,
  type Reel,
  type RowOf,
  statesOf,
} from "../moment.ts";
import { itemsOf } from "./window.ts";

export type Tower = CellOf<"skiplist">;

export interface Column {
  /** The last column has no item: it is the end of the list. */
  item: Tower | Gap | undefined;
  x: number;
  width: number;
  /** What is written under it. */
  lines: Line[];
}

export interface Grid {
  columns: Column[];
  levels: number;
  levelHeight: number;
  /** The line that the towers stand on; their names hang below it. */
  floor: number;
  nameHeight: number;
  marginWidth: number;
  width: number;
}

const TOP = 8;
const NARROWEST = 42;
const WIDEST_TEXT = 104;
/** In a crowded list, a wider name takes two lines. */
const WIDEST_HALF = 70;
const LEAST_GUTTER = 24;
/** A gap leaves room for spans above itself, so it needs much less of a gutter than a tower does. */
const GAP_GUTTER_CUT = 19;
const FEW_LEVELS = 4;
const END_WIDTH = 24;
const NARROW_PICTURE = 520;
/** What the rest of a sorted set's picture needs: headings, names, the dict and the player. */
const OTHER_HEIGHT = 540;

export const towerOf = (column: Column): Tower | undefined =>
  column.item && !isGap(column.item) ? column.item : undefined;

/** The middle of a level, where its links run. */
export const heightOf = (grid: Grid, level: number): number => grid.floor - (level + 0.5) * grid.levelHeight;

export function gridOf(moment: Moment, row: RowOf<"skiplist">): Grid {
  const { levels: mostLevels, roomy, crowded } = planOf(moment.reel);
  // Room for a tall list's later levels would push its first members far from the listpack that they come from.
  const levels = conversionAt(moment) ? Math.max(row.header.levels, Math.min(mostLevels, FEW_LEVELS)) : mostLevels;
  const marginWidth = moment.width < NARROW_PICTURE ? 32 : 54;
  const room = moment.width - marginWidth - END_WIDTH - 6;
  const plan = roomy.width <= room ? roomy : crowded;
  const stretch = clamp(Math.floor((room - plan.width) / plan.columns), 0, 40);
  const levelHeight = clamp(
    Math.floor((moment.height - OTHER_HEIGHT) / mostLevels),
    mostLevels > FEW_LEVELS ? 24 : 30,
    42,
  );
  const columns = columnsOf(itemsOf(moment.reel, row), plan === crowded, stretch);
  const width = plan.width + plan.columns * stretch + END_WIDTH;
  return {
    columns,
    levels,
    levelHeight,
    floor: TOP + levels * levelHeight,
    nameHeight: plan.nameHeight,
    marginWidth,
    width,
  };
}

function columnsOf(items: (Tower | Gap)[], isCrowded: boolean, stretch: number): Column[] {
  let x = 0;
  const columns = items.map((item): Column => {
    const lines = isGap(item) ? gapLines(item.count) : nameLines(item, isCrowded);
    const widest = Math.max(
      ...lines.map(({ text, font }) => textWidth(text, font)),
      textWidth(String(item.index), "value"),
    );
    const cut = isGap(item) ? GAP_GUTTER_CUT : 0;
    const column = { item, lines, x: x - cut, width: Math.max(NARROWEST, widest + 8) };
    x = column.x + column.width + LEAST_GUTTER + stretch - cut;
    return column;
  });
  return [...columns, { item: undefined, lines: [], x, width: END_WIDTH }];
}

function nameLines({ cell: { member } }: Tower, isCrowded: boolean): Line[] {
  if (!member) return [line(words.skiplist.head, "note", "ink")];
  const name = shown(member.member);
  const parts =
    isCrowded && textWidth(name, "name") > WIDEST_HALF
      ? halve(shorten(name, "name", 2 * WIDEST_HALF))
      : [shorten(name, "name", WIDEST_TEXT)];
  const score = shorten(member.score, "value", isCrowded ? WIDEST_HALF + 4 : WIDEST_TEXT);
  return [...parts.map((part) => line(part, "name", "member")), line(score, "value", "score")];
}

/** The most that the frame ever needs, with the least gutters. */
interface Needs {
  columns: number;
  width: number;
  nameHeight: number;
}

const planOf = perReel((reel: Reel): { levels: number; roomy: Needs; crowded: Needs } => {
  const states = statesOf(reel, "skiplist").map((row) => itemsOf(reel, row));
  // Most steps change only links, which leaves the columns as they were.
  const signature = (items: (Tower | Gap)[]): string =>
    items.map((item) => (isGap(item) ? item.count : `${item.key}=${item.cell.member?.score}`)).join();
  const distinct = [...new Map(states.map((items) => [signature(items), items])).values()];
  const needs = (isCrowded: boolean): Needs => {
    const layouts = distinct.map((items) => columnsOf(items, isCrowded, 0));
    return {
      columns: Math.max(...distinct.map((items) => items.length)),
      width: Math.max(...layouts.map((columns) => columns.at(-1)?.x ?? 0)),
      nameHeight: layouts.flat().some(({ lines }) => lines.length > 2) ? 56 : 42,
    };
  };
  const heights = states.map((items) => Math.max(...items.map((item) => (isGap(item) ? 1 : item.cell.links.length))));
  return { levels: Math.max(...heights), roomy: needs(false), crowded: needs(true) };
});
