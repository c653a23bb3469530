import type { BloomLayer, BloomWalk } from "glasskey";
import type { KeyedScene } from "../../scenes.ts";
import { type CellOf, type Moment, rowOf } from "../../views/moment.ts";

declare module "../../views/moment.ts" {
  interface CellKinds {
    bloomLayers: "bloomLayer";
    bloomWords: "bloomWord";
  }
}

/** The layer whose words the window ends with. */
export function layerInWindow(scene: KeyedScene): CellOf<"bloomLayers"> | undefined {
  const word = rowOf(scene, "bloomWords")?.cells.at(-1)?.index ?? Infinity;
  return rowOf(scene, "bloomLayers")?.cells.findLast(({ cell }) => cell.layer.firstWord <= word);
}

/** The layer that a step or the reader has turned to, or else the newest, with the item's way through it. */
export interface Current {
  index: number;
  layer: BloomLayer;
  walk: BloomWalk | undefined;
  /** The number of the probe that this step makes. */
  probe: number | undefined;
}

export function currentAt({ reel, scene, step }: Moment): Current | undefined {
  const [cells, event] = [rowOf(scene, "bloomLayers")?.cells, step?.event];
  const isProbing = event?.kind === "bloomTested" || event?.kind === "bloomBitSet";
  const walk = isProbing || event?.kind === "bloomHashed" || event?.kind === "bloomAnswered" ? event.walk : undefined;
  const placed = walk
    ? cells?.find(({ index }) => index === walk.layer)
    : reel.visit
      ? layerInWindow(scene)
      : cells?.at(-1);
  return (
    placed && { index: placed.index, layer: placed.cell.layer, walk, probe: isProbing ? walk?.reached : undefined }
  );
}
