// A scene's panels. During a conversion the old structure and the new one are both here, the old on top.
import type { RowId } from "glasskey";
import { askTopics, TOPICS } from "../topics/index.ts";
import { layoutDict } from "./dict/dict.ts";
import { layoutIntset } from "./intset.ts";
import { layoutListpack } from "./listpack.ts";
import { conversionAt, type Moment, type Panel, panelIdOf, perReel, type Reel, type Viewing } from "./moment.ts";
import { layoutQuicklist } from "./quicklist.ts";
import { layoutSkiplist } from "./skiplist/skiplist.ts";
import { layoutString } from "./string.ts";

const LAYOUTS = [layoutString, layoutIntset, layoutListpack, layoutQuicklist, layoutSkiplist, layoutDict];

const LARGE = 1.3;
const FEW_CELLS = 36;
const ENLARGED: RowId[] = ["text", "intset", "listpack", "quicklist", "table0", "table1"];

/** Whether every scene is small and low enough to be drawn larger. */
const isSparse = perReel(({ scenes }: Reel): boolean =>
  scenes.every(({ rows }) =>
    rows.every(
      ({ id, cells, len }) =>
        ENLARGED.includes(id) && cells.length === len && len <= (id === "quicklist" ? 6 : FEW_CELLS),
    ),
  ),
);

/** How much to enlarge a frame, so that a small structure does not sit lost in a large card. */
export const zoomOf = (reel: Reel, { width, height }: Viewing): number =>
  width >= 720 &&
  height >= 620 &&
  (askTopics((topic) => topic.isSparse?.(reel.frame)) ?? (reel.frame.subject === "key" && isSparse(reel)))
    ? LARGE
    : 1;

export function panelsOf(moment: Moment): Panel[] {
  const oldRows = conversionAt(moment)?.oldRows ?? [];
  const hidden = TOPICS.flatMap((topic) => topic.hides?.(moment) ?? []);
  const own = TOPICS.flatMap(({ layouts }) => layouts.flatMap((layout) => layout(moment) ?? []));
  const core = LAYOUTS.flatMap((layout) => layout(moment) ?? []).filter(({ id }) => !hidden.includes(id));
  return [...own, ...core]
    .map((panel) => ({ ...panel, isOld: oldRows.map(panelIdOf).includes(panel.id) }))
    .sort((a, b) => Number(b.isOld) - Number(a.isOld));
}
