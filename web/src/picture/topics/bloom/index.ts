import { css, html } from "lit";
import { bloomWords as words } from "../../text/topics/bloom.ts";
import { rowOf } from "../../views/moment.ts";
import type { Topic } from "../topic.ts";
import { currentAt } from "./facts.ts";
import { LINES_AT_REST, layoutGrid } from "./grid.ts";
import { layoutLayers } from "./layers.ts";
import { layoutProbes } from "./probes.ts";

export const bloom: Topic = {
  layouts: [layoutProbes, layoutGrid, layoutLayers],
  summary({ scene }) {
    const header = rowOf(scene, "bloomLayers")?.header;
    return header && words.summary(header.items, header.capacity, header.errorRate, header.bytes);
  },
  resting: (frame, { rows }) => (rows.some(({ id }) => id === "bloomLayers") ? words.resting(frame.key) : undefined),
  // Offsets count from the start of a layer, so the ruler runs over the one that is drawn at rest: the newest.
  ruler({ id }, { after }) {
    if (id !== "bloomWords" && id !== "bloomLayers") return undefined;
    const newest = after.rows.find((row) => row.id === "bloomLayers")?.cells.at(-1)?.cell;
    if (id === "bloomLayers" || newest?.kind !== "bloomLayer") return false;
    return { unit: words.unit, cellsEach: 1 / 64, skipped: newest.layer.firstWord, fits: () => LINES_AT_REST };
  },
  note: ({ scene }) => rowOf(scene, "bloomLayers") && words.note,
  working(moment) {
    const current = currentAt(moment);
    const probe = current?.walk?.probes.find(({ number }) => number === current.probe);
    if (!current || !probe) return undefined;
    return html`<span>${words.probes.hash(probe.number)}</span>
      <span class="sum">0x${probe.hash} ${words.probes.modulo(current.layer.bits)} = <mark>${probe.offset}</mark></span>`;
  },
  styles: css`
    [data-panel="bloomWords"] .faint-wire { stroke-width: 0.5; }
    [data-panel="bloomWords"] rect.muted { fill: var(--gk-score-line); }
    [data-panel="bloomWords"] .bracket { stroke: var(--gk-step); }
  `,
};
