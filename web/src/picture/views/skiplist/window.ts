// Which towers of a long list to draw: those that the command looks at or changes. Others would push them out of view.
import type { Spot } from "glasskey";
import { towerKey } from "../../scenes.ts";
import {
  type CellOf,
  type Gap,
  overlaps,
  perReel,
  type Reel,
  type RowOf,
  rowOf,
  statesOf,
  withGaps,
} from "../moment.ts";

type Tower = CellOf<"skiplist">;

/** A longer run of members is drawn by its two ends. */
const LONGEST_RUN = 12;

export function itemsOf(reel: Reel, { cells, len }: RowOf<"skiplist">): (Tower | Gap)[] {
  const inPlay = towersInPlay(reel);
  if (inPlay.size === 0) return withGaps(cells, len);
  const isKept = (tower: Tower | undefined): boolean => tower?.index === 0 || inPlay.has(tower?.key ?? "");
  // Folding a lone tower would save no room.
  const isLone = ({ index }: Tower, nth: number): boolean =>
    [-1, 1].every((side) => isKept(cells[nth + side]) && cells[nth + side]?.index === index + side);
  return withGaps(
    cells.filter((tower, nth) => isKept(tower) || isLone(tower, nth)),
    len,
  );
}

const singlesOut = (spot: Spot, index: number): boolean =>
  overlaps(spot, "skiplist", index) &&
  (spot.len <= LONGEST_RUN || index === spot.index || index === spot.index + spot.len - 1);

/** Empty if the whole window is to be drawn: the list is short or being explored, or the frame cuts to a fresh overview of it. */
const towersInPlay = perReel((reel: Reel): Set<string> => {
  const { steps } = reel.frame;
  const inPlay = new Set<string>();
  const isShort = statesOf(reel, "skiplist").every((row) => row.cells.length === row.len);
  const cuts = steps.some(({ writes }) => writes.some((write) => write.kind === "show" && write.row.id === "skiplist"));
  if (isShort || cuts || reel.visit) return inPlay;
  steps.forEach(({ focus }, nth) => {
    const scene = reel.scenes[nth + 1];
    for (const { key, index, cell } of (scene && rowOf(scene, "skiplist")?.cells) ?? []) {
      for (const { part } of focus.filter((spot) => singlesOut(spot, index))) {
        inPlay.add(key);
        const next = part === undefined ? undefined : cell.links[part]?.to;
        if (next !== undefined) inPlay.add(towerKey(next));
      }
    }
  });
  return inPlay;
});
