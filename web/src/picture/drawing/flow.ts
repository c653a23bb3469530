// Wraps items into lines, like words in a paragraph.
import { sum } from "./shapes.ts";

export interface Sized {
  width: number;
  height: number;
}

export interface Flow<T> {
  placed: (T & { x: number; y: number })[];
  width: number;
  height: number;
}

/** The items of a group touch, and share a line if they can; groups are `across` apart and lines `down`. */
export function flow<T extends Sized>(groups: T[][], room: number, across: number, down: number): Flow<T> {
  const result: Flow<T> = { placed: [], width: 0, height: 0 };
  let [x, y] = [0, 0];
  const makeRoom = (width: number): void => {
    if (x > 0 && x + width > room) [x, y] = [0, result.height + down];
  };
  for (const group of groups) {
    makeRoom(sum(group.map((item) => item.width)));
    for (const item of group) {
      makeRoom(item.width);
      result.placed.push({ ...item, x, y });
      x += item.width;
      result.width = Math.max(result.width, x);
      result.height = Math.max(result.height, y + item.height);
    }
    x += across;
  }
  return result;
}

const NARROWING = 8;

/** As many lines as `flow` takes, but of similar lengths, so that the last is not left with one item. */
export function evenFlow<T extends Sized>(groups: T[][], room: number, across: number, down: number): Flow<T> {
  const linesOf = ({ placed }: Flow<T>): number => placed.filter(({ x }) => x === 0).length;
  let best = flow(groups, room, across, down);
  while (linesOf(best) > 1) {
    const narrower = flow(groups, best.width - NARROWING, across, down);
    if (linesOf(narrower) > linesOf(best) || narrower.width >= best.width) break;
    best = narrower;
  }
  return best;
}
