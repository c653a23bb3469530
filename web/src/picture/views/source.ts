// The structure that a conversion copies from. It keeps to one line, so that the new structure is in view with it.
import type { RowId } from "glasskey";
import type { Drawing } from "../drawing/shapes.ts";
import { conversionAt, type Moment } from "./moment.ts";

/** The cell of a row that was copied last, while a conversion shows that row with the structure that it fills. */
export function copyingAt(moment: Moment, row: RowId): number | undefined {
  const conversion = conversionAt(moment);
  if (!conversion?.oldRows.includes(row) || moment.scene.rows.length === conversion.oldRows.length) return undefined;
  const copy = conversion.steps.findLast(({ event }) => event.kind === "elementCopied");
  return copy?.focus.find((spot) => spot.row === row)?.index ?? 0;
}

export const isOneLine = ({ pieces }: Drawing): boolean => pieces.every(({ y }) => y === 0);

/** Draws as many of the items nearest to an index as one line holds. */
export function lineAround<T extends { index: number }>(
  items: T[],
  index: number,
  draw: (items: T[]) => Drawing,
): Drawing {
  const nearest = items.toSorted((a, b) => Math.abs(a.index - index) - Math.abs(b.index - index));
  const drawNearest = (count: number): Drawing => draw(nearest.slice(0, count).sort((a, b) => a.index - b.index));
  let count = 1;
  while (count < items.length && isOneLine(drawNearest(count + 1))) count++;
  return drawNearest(count);
}
