// A scene's panels. During a conversion the old structure and the new one are both here, the old on top.
import { layoutDict } from "./dict.ts";
import { layoutIntset } from "./intset.ts";
import { layoutListpack } from "./listpack.ts";
import type { Moment, Panel } from "./moment.ts";
import { layoutQuicklist } from "./quicklist.ts";
import { layoutSkiplist } from "./skiplist/skiplist.ts";
import { layoutString } from "./string.ts";

const LAYOUTS = [layoutString, layoutIntset, layoutListpack, layoutQuicklist, layoutSkiplist, layoutDict];

export const panelsOf = (moment: Moment): Panel[] => LAYOUTS.flatMap((layout) => layout(moment) ?? []);
