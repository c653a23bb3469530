// A skiplist's links: which column each one lands on, and its span.
import { textWidth } from "../../drawing/measure.ts";
import { type Arrow, arrow, type Emphasis, type Piece, path, type Shape, text } from "../../drawing/shapes.ts";
import { emphasisOnPart, isGap, type Moment, rowOf } from "../moment.ts";
import { type Column, type Grid, heightOf, type Tower, towerOf } from "./columns.ts";

/** A long link has its span near its start, where it is still in view. */
export const FARTHEST_LABEL = 170;
/** How far a link keeps from a tower that it goes around. */
const DETOUR = 5;
const ROOMY_LEVEL = 24;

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
}

/** Follows each level from the head. */
export function wiringOf({ columns, levels, lowest }: Grid): Wiring {
  const [links, unseen]: [Link[], Wiring["unseen"]] = [[], []];

  const end = columns.at(-1);
  for (let level = lowest; level < levels; level++) {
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
      } else {
        to = ahead.find((column) => towerOf(column)?.cell.links[level]?.detached === false) ?? end;
        unseen.push({ level, from, to });
      }
      from = to;
    }
  }
  return { links, unseen };
}

/** The tower with an id or, if it is out of sight, the gap nearest to the index that the span gives. */
function landing(ahead: Column[], id: number, index: number): Column | undefined {
  const distance = ({ item }: Column): number =>
    item && isGap(item) ? Math.max(item.index - index, index - (item.index + item.count - 1), 0) : Infinity;
  return (
    ahead.find((column) => towerOf(column)?.cell.id === id) ??
    ahead.filter(({ item }) => item && isGap(item)).sort((a, b) => distance(a) - distance(b))[0]
  );
}

/** A descent's first step stands on a level without having looked along it. */
export const emphasisOnLink = ({ step }: Moment, { tower, level }: Link): Emphasis =>
  step?.event.kind === "descentStarted" ? undefined : emphasisOnPart(step, "skiplist", tower.index, level);

const middleOf = (column: Column): number => column.x + column.width / 2;

/** A link into a gap ends inside it, since its target is one of the hidden nodes. */
const entryOf = (column: Column): number => (column.item && isGap(column.item) ? middleOf(column) + 4 : column.x);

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
      { key: `link${tower.key}/${level}`, x, y, shapes, layer: 2 },
      spanPiece(grid, link, emphasis, was?.detached ? undefined : was?.span),
    ];
  });

  const unseen = wiring.unseen.map(({ level, from, to }): Piece => {
    const x = entryOf(from) + 2;
    const shapes = [arrow(0, 0, "right", to.x - x, { look: "dotted" })];
    return { key: `unseen${towerOf(to)?.key}/${level}`, x, y: heightOf(grid, level), shapes };
  });
  return [...links, ...unseen, ...backwardPieces(grid)];
}

function spanPiece(grid: Grid, link: Link, emphasis: Emphasis, oldSpan: number | undefined): Piece {
  const { tower, level, span, from, to } = link;
  const left = from.x + from.width;
  const obstacle = grid.columns.find((one) => one.x > from.x && one.x < to.x && towerOf(one)?.cell.links[level]);
  const room = (obstacle?.x ?? (to.item && isGap(to.item) ? to.x + to.width : to.x)) - left;
  // Between close levels, a span must clear the heads of the arrows above and below it.
  const isCramped = grid.levelHeight < ROOMY_LEVEL;
  const font = isCramped ? (emphasis ? "name" : "figure") : emphasis ? "strong" : "value";
  const changed = `${oldSpan}→${span}`;
  const hasChanged = oldSpan !== undefined && oldSpan !== span && textWidth(changed, font) + 2 <= room;
  const content = hasChanged ? changed : String(span);
  const x = left + Math.min(room / 2, FARTHEST_LABEL) - (content.length > 1 ? 0 : 2);
  const shapes = [
    text(0, isCramped ? -grid.levelHeight / 2 : emphasis ? -11 : -9, content, font, emphasis ? "step" : "muted"),
  ];
  // The caption names a lit span, so that one stays without its tower.
  const ownerEdge = emphasis ? undefined : left;
  return { key: `span${tower.key}/${level}`, x, y: heightOf(grid, level), shapes, layer: 3, ownerEdge };
}

/** The first member has no backward link: the head is not a member. */
function backwardPieces({ columns, floor, nameHeight }: Grid): Piece[] {
  return columns.flatMap((column, nth): Piece[] => {
    const [tower, left, beyond] = [towerOf(column), columns[nth - 1], columns[nth - 2]];
    if (!left || tower?.cell.backward === undefined) return [];
    const at = { key: `back${tower.key}`, x: column.x, y: floor + nameHeight / 2 };
    const gutter = column.x - left.x - left.width;
    const isTarget = (other: Column): boolean => towerOf(other)?.cell.id === tower.cell.backward;
    if (isTarget(left)) return [{ ...at, shapes: [arrow(0, 0, "left", gutter, { look: "faint" })] }];
    if (!beyond || !isTarget(beyond)) return [];
    // The link passes under a tower that is not yet linked in.
    const [turn, tip] = [left.x - column.x - DETOUR, beyond.x + beyond.width - column.x];
    const detour = path("faint-wire", `M0 0H${DETOUR - gutter}v${nameHeight / 2 + DETOUR}H${turn}V0`);
    return [{ ...at, shapes: [arrow(turn, 0, "left", turn - tip, { look: "faint" }), detour] }];
  });
}
