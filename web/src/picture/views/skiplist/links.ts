// A skiplist's links: which column each one lands on, its span, and the members that a search has counted.
import { textWidth } from "../../drawing/measure.ts";
import { type Arrow, arrow, type Emphasis, type Piece, path, type Shape, text } from "../../drawing/shapes.ts";
import { words } from "../../text/words.ts";
import { emphasisOnPart, isGap, type Moment, rowOf } from "../moment.ts";
import { type Column, type Grid, heightOf, NAME_HEIGHT, type Tower, towerOf } from "./columns.ts";

/** A long link has its span near its start, where it is still in view. */
const FARTHEST_SPAN = 170;

export interface Link {
  tower: Tower;
  level: number;
  span: number;
  from: Column;
  to: Column;
}

export interface Wiring {
  links: Link[];
  /** Stretches of a level that run through nodes outside the window. */
  unseen: { level: number; from: Column; to: Column }[];
  /** Whether a level of the list passes a tower by, as it does midway through an insert or a delete. */
  isLoose(tower: Tower, level: number): boolean;
}

/** Follows each level from the head. */
export function wiringOf({ columns, levels }: Grid): Wiring {
  const [links, unseen]: [Link[], Wiring["unseen"]] = [[], []];
  const linked = new Set<string>();
  const end = columns.at(-1);
  for (let level = 0; level < levels; level++) {
    let from = columns[0];
    while (from && end && from !== end) {
      const [tower, here]: [Tower | undefined, Column] = [towerOf(from), from];
      const ahead: Column[] = columns.slice(columns.indexOf(here) + 1);
      let to: Column;
      if (tower) {
        const link = tower.cell.links[level];
        if (!link) break;
        to = link.to === undefined ? end : (landing(ahead, link.to, tower.index + link.span) ?? end);
        links.push({ tower, level, span: link.span, from, to });
        linked.add(`${tower.key}/${level}`);
      } else {
        to = ahead.find((column) => towerOf(column)?.cell.links[level]) ?? end;
        unseen.push({ level, from, to });
      }
      from = to;
    }
  }
  return { links, unseen, isLoose: (tower, level) => !linked.has(`${tower.key}/${level}`) };
}

/** The tower with an id or, if it is out of sight, the gap nearest to the index that the span gives. */
function landing(ahead: Column[], id: number, index: number): Column | undefined {
  const distance = ({ item }: Column): number =>
    item && isGap(item) ? Math.max(item.index - index, index - (item.index + item.count - 1), 0) : Infinity;
  const gaps = ahead.filter(({ item }) => item && isGap(item));
  return ahead.find((column) => towerOf(column)?.cell.id === id) ?? gaps.sort((a, b) => distance(a) - distance(b))[0];
}

/** A descent's first step stands on a level without having looked along it. */
export const emphasisOnLink = ({ step }: Moment, { tower, level }: Link): Emphasis =>
  step?.event.kind === "descentStarted" ? undefined : emphasisOnPart(step, "skiplist", tower.index, level);

const middleOf = (column: Column): number => column.x + column.width / 2;

/** A link into a gap ends inside it, since its target is one of the hidden nodes. */
const entryOf = (column: Column): number => (column.item && isGap(column.item) ? middleOf(column) - 4 : column.x);

export function linkPieces(moment: Moment, grid: Grid, wiring: Wiring): Piece[] {
  const isRefusing = moment.step?.event.kind === "dropped";
  const before = new Map(rowOf(moment.previous, "skiplist")?.cells.map((tower) => [tower.key, tower.cell.links]));

  const links = wiring.links.flatMap((link): Piece[] => {
    const { tower, level, from, to } = link;
    const emphasis = emphasisOnLink(moment, link);
    const isRefused = isRefusing && emphasis === "focus";
    const look: Arrow["look"] = isRefused ? "refused" : "pointer";
    const [x, y] = [middleOf(from), heightOf(grid, level)];
    const length = entryOf(to) - x;
    const shapes: Shape[] = [arrow(0, 0, "right", length, { emphasis, look })];
    if (isRefused) shapes.push(path("cross", `M${from.width / 2 + 5} -4l8 8m0 -8l-8 8`));
    if (isRefused && level > 0) shapes.push(arrow(0, 0, "down", grid.levelHeight - 4, { emphasis }));
    const was = emphasis === "focus" ? before.get(tower.key)?.[level] : undefined;
    return [
      { key: `link${tower.key}/${level}`, x, y, shapes, layer: emphasis ? 5 : 4 },
      spanPiece(grid, link, emphasis, was?.span),
    ];
  });

  const unseen = wiring.unseen.map(({ level, from, to }): Piece => {
    const x = middleOf(from) + 4;
    const shapes = [arrow(0, 0, "right", to.x - x, { look: "dotted" })];
    return { key: `unseen${towerOf(to)?.key}/${level}`, x, y: heightOf(grid, level), shapes };
  });
  return [...links, ...unseen, ...backwardPieces(grid)];
}

function spanPiece(grid: Grid, link: Link, emphasis: Emphasis, oldSpan: number | undefined): Piece {
  const { tower, level, span, from, to } = link;
  const left = from.x + from.width;
  const obstacle = grid.columns.find((one) => one.x > from.x && one.x < to.x && towerOf(one)?.cell.links[level]);
  const room = (obstacle?.x ?? entryOf(to)) - left;
  const font = emphasis ? "strong" : "value";
  const changed = `${oldSpan}→${span}`;
  const hasChanged = oldSpan !== undefined && oldSpan !== span && textWidth(changed, font) + 2 <= room;
  const content = hasChanged ? changed : String(span);
  const x = left + Math.min(room / 2, FARTHEST_SPAN) - (hasChanged ? 0 : 2);
  const shapes = [text(0, emphasis ? -11 : -9, content, font, emphasis ? "step" : "muted")];
  return { key: `span${tower.key}/${level}`, x, y: heightOf(grid, level), shapes, layer: 6 };
}

/** The first member has no backward link: the head is not a member. */
function backwardPieces({ columns, floor }: Grid): Piece[] {
  return columns.flatMap((column, nth): Piece[] => {
    const [tower, left] = [towerOf(column), columns[nth - 1]];
    if (!left?.item || tower?.cell.backward === undefined) return [];
    if (!isGap(left.item) && left.item.cell.id !== tower.cell.backward) return [];
    const shapes = [arrow(0, 0, "left", column.x - left.x - left.width, { look: "faint" })];
    return [{ key: `back${tower.key}`, x: column.x, y: floor + NAME_HEIGHT / 2, shapes }];
  });
}

const COUNTING = new Set(["advanced", "dropped", "boundFound", "rankHop", "rankFound"]);

/** Whether the frame has a search that adds up spans, and so needs room for their brackets. */
export const countsSpans = ({ reel }: Moment): boolean =>
  reel.frame.steps.some(({ event }) => COUNTING.has(event.kind));

/** Under the members that each followed link passes, a bracket with its span: this is why spans add up to a rank. */
export function bracketPieces(moment: Moment, grid: Grid, wiring: Wiring, y: number): Piece[] {
  const kind = moment.step?.event.kind;
  if (!kind || !COUNTING.has(kind)) return [];
  const followed = wiring.links.filter((link) => {
    const emphasis = emphasisOnLink(moment, link);
    return link.span > 0 && (emphasis === "trail" || (emphasis === "focus" && kind !== "dropped"));
  });
  let taken = 0;
  return followed
    .sort((a, b) => a.from.x - b.from.x)
    .flatMap(({ tower, level, span, from, to }): Piece[] => {
      const covered = grid.columns.filter(({ item, x }) => item && x > from.x && x <= to.x);
      const [first, last] = [covered[0], covered.at(-1)];
      if (!first || !last || first.x < taken) return [];
      taken = last.x + last.width;
      const width = taken - first.x;
      const label = text(Math.min(width / 2, FARTHEST_SPAN), 15, words.skiplist.counted(span), "name", "step");
      const shapes = [path("bracket", `M0 0v5h${width}v-5`), label];
      return [{ key: `bracket${tower.key}/${level}`, x: first.x, y, shapes }];
    });
}
