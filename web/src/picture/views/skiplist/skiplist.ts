// A skiplist: towers of links over their members, with each member's rank beneath.
import { textWidth } from "../../drawing/measure.ts";
import { type Bounds, box, type Drawing, type Piece, type Shape, text } from "../../drawing/shapes.ts";
import { describe } from "../../text/descriptions.ts";
import { words } from "../../text/words.ts";
import { gapLines, stacked } from "../cells.ts";
import { emphasisOn, emphasisOnPart, type Gap, isGap, type Moment, type Panel, rowOf } from "../moment.ts";
import { type Column, type Grid, gridOf, heightOf, NAME_HEIGHT, nameLines, type Tower, towerOf } from "./columns.ts";
import { bracketPieces, countsSpans, emphasisOnLink, linkPieces, type Wiring, wiringOf } from "./links.ts";

const RANK_HEIGHT = 24;
const BRACKET_HEIGHT = 25;

export function layoutSkiplist(moment: Moment): Panel | undefined {
  const row = rowOf(moment.scene, "skiplist");
  if (!row) return undefined;
  const grid = gridOf(moment, row);
  const wiring = wiringOf(grid);
  const isReversed = moment.reel.frame.steps.some(({ event }) => event.kind === "rankFound" && event.reverse);
  const ranksEnd = grid.floor + NAME_HEIGHT + RANK_HEIGHT;
  const height = ranksEnd + (countsSpans(moment) ? BRACKET_HEIGHT : 0);

  let [looseTowers, gaps] = [0, 0];
  const columns = grid.columns.flatMap((column): Piece[] => {
    const { item } = column;
    if (!item) return endPieces(grid, wiring, column);
    if (isGap(item)) return [gapPiece(moment, grid, column, item, gaps++)];
    const hasRank = item.cell.member && !wiring.isLoose(item, 0);
    if (item.cell.member && !hasRank) looseTowers++;
    const rank = isReversed ? row.len - 1 - item.index : item.index - 1 - looseTowers;
    const tower = towerPiece(moment, grid, wiring, column, item, hasRank ? rank : undefined);
    return hasRank ? [tower, rankPiece(moment, grid, column, item, rank)] : [tower];
  });

  const drawing: Drawing = {
    width: grid.width,
    height,
    pieces: [...columns, ...linkPieces(moment, grid, wiring), ...bracketPieces(moment, grid, wiring, ranksEnd)],
    margin: marginOf(grid, height, isReversed),
    interest: interestIn(moment, grid, wiring),
  };
  return { id: "skiplist", title: words.skiplist.title, guide: words.skiplist.guide(isReversed), drawing };
}

function towerPiece(moment: Moment, grid: Grid, wiring: Wiring, column: Column, tower: Tower, rank?: number): Piece {
  const { x, width } = column;
  const { member, links } = tower.cell;
  const whole = emphasisOnPart(moment.step, "skiplist", tower.index);
  const levels = links.map((_, level) => {
    const lit = emphasisOnPart(moment.step, "skiplist", tower.index, level);
    const emphasis = wiring.isLoose(tower, level) ? "ghost" : lit;
    return box(0, -(level + 1) * grid.levelHeight, width, grid.levelHeight, member ? "score" : "plain", { emphasis });
  });
  const boxes = [...levels, box(0, 0, width, NAME_HEIGHT, "paper", { emphasis: whole })];
  const shapes: Shape[] = [
    ...boxes.sort((a, b) => weightOf(a.emphasis) - weightOf(b.emphasis)),
    ...stacked(nameLines(tower), width / 2, NAME_HEIGHT / 2),
  ];
  const description = describe.tower(tower.cell, rank);
  return { key: tower.key, x, y: grid.floor, shapes, layer: 1, label: member?.member, description };
}

const weightOf = (emphasis: string | undefined): number => ["trail", "focus"].indexOf(emphasis ?? "");

function rankPiece({ step }: Moment, grid: Grid, column: Column, tower: Tower, rank: number): Piece {
  const isAnswer = step?.event.kind === "rankFound" && step.event.member.id === tower.cell.member?.member.id;
  const width = textWidth(String(rank), "value") + 14;
  const shapes = [
    ...(isAnswer ? [box(-width / 2, -9, width, 18, "plain", { emphasis: "focus", radius: 9 })] : []),
    text(0, 0, String(rank), "value", isAnswer ? "step" : "muted"),
  ];
  const y = grid.floor + NAME_HEIGHT + RANK_HEIGHT / 2 + 1;
  return { key: `rank${tower.key}`, x: column.x + column.width / 2, y, shapes };
}

function gapPiece({ step }: Moment, grid: Grid, { x, width }: Column, gap: Gap, nth: number): Piece {
  const emphasis = emphasisOn(step, "skiplist", gap.index, gap.count);
  const shapes = [
    box(0, 0, width, NAME_HEIGHT, "gap", { emphasis, radius: 6 }),
    ...stacked(gapLines(gap.count), width / 2, NAME_HEIGHT / 2),
  ];
  return { key: `gap${nth}`, x, y: grid.floor, shapes, description: words.countMore(gap.count) };
}

const endPieces = (grid: Grid, { links, unseen }: Wiring, end: Column): Piece[] =>
  [...links, ...unseen]
    .filter(({ to }) => to === end)
    .map(({ level }) => ({
      key: `end${level}`,
      x: end.x + 3,
      y: heightOf(grid, level),
      shapes: [text(0, 0, words.skiplist.nil, "note", "muted", "start")],
    }));

function marginOf(grid: Grid, height: number, isReversed: boolean): Drawing {
  const isShort = grid.marginWidth < 50;
  const label = (y: number, content: string): Shape => text(0, y, content, "note", "muted", "start");
  const shapes = [
    ...Array.from({ length: grid.levels }, (_, level) =>
      label(heightOf(grid, level), words.skiplist.level(level, isShort)),
    ),
    label(grid.floor + NAME_HEIGHT + RANK_HEIGHT / 2 + 1, words.skiplist.rank(isReversed, isShort)),
  ];
  return { width: grid.marginWidth, height, pieces: [{ key: "levels", x: 0, y: 0, shapes }] };
}

/** The towers in focus first, then both ends of each link in focus, then the rest of the search if there is room. */
function interestIn(moment: Moment, grid: Grid, { links }: Wiring): Bounds[] {
  const around = ({ x, width }: Column, level: number): Bounds => {
    const y = heightOf(grid, level) - grid.levelHeight / 2;
    return { x, y, width, height: grid.floor + NAME_HEIGHT + RANK_HEIGHT - y };
  };
  const towers = grid.columns.filter((column) => {
    const tower = towerOf(column);
    return tower && emphasisOnPart(moment.step, "skiplist", tower.index) === "focus";
  });
  const ends = (emphasis: string): Bounds[] =>
    links
      .filter((link) => emphasisOnLink(moment, link) === emphasis)
      .flatMap(({ from, to, level }) => [around(from, level), around(to, level)]);
  const focus = [...towers.map((column) => around(column, 0)), ...ends("focus")];
  return focus.length > 0 ? [...focus, ...ends("trail").reverse()] : [];
}
