// A rank query among a million members is several screens wide. Only the part near the view needs elements.
import { textWidth } from "./measure.ts";
import { type Drawing, type Piece, path, type Shape } from "./shapes.ts";

/** A drawing with fewer pieces is quick to draw whole. */
const CROWD = 150;

export type Stretch = [start: number, end: number];

export const isCrowded = ({ pieces, width }: Drawing, room: number): boolean => pieces.length > CROWD && width > room;

function reachOf(shape: Shape): Stretch {
  switch (shape.kind) {
    case "box":
      return [shape.x, shape.x + shape.width];
    case "text":
      return [shape.x - textWidth(shape.text, shape.font), shape.x + textWidth(shape.text, shape.font)];
    case "arrow":
      return [shape.x - (shape.direction === "left" ? shape.length : 0), shape.x + shape.length];
    case "path":
      return [-Infinity, Infinity];
  }
}

/** An unlit, level arrow as one path, instead of four elements that can each glide. */
function flatten(shape: Shape): Shape {
  if (shape.kind !== "arrow" || shape.emphasis || (shape.direction !== "right" && shape.direction !== "left"))
    return shape;
  const { x, y, length, look, direction } = shape;
  const sign = direction === "right" ? 1 : -1;
  const dot = look === "pointer" ? "m-2.4 0a2.4 2.4 0 0 0 4.8 0a2.4 2.4 0 0 0 -4.8 0m2.4 0" : "";
  const head = `m0 -3l${6 * sign} 3l${-6 * sign} 3z`;
  return path(`flat ${look ?? "plain"}`, `M${x} ${y}${dot}h${(length - 7.5) * sign}${head}`);
}

/** Out of view, a piece that has a description keeps one box, so that a keyboard and a screen reader still reach it. */
export const cull = (pieces: Piece[], [from, to]: Stretch): Piece[] =>
  pieces.flatMap((piece) => {
    const isSeen = piece.shapes.map(reachOf).some(([start, end]) => piece.x + end >= from && piece.x + start <= to);
    if (isSeen) return { ...piece, shapes: piece.shapes.map(flatten) };
    return piece.description ? { ...piece, shapes: piece.shapes.filter(({ kind }) => kind === "box").slice(-1) } : [];
  });
