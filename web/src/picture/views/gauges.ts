// How near a compact encoding is to each limit that would end it.
import type { Cause, Limit } from "glasskey";
import { html, nothing, type TemplateResult } from "lit";
import { styleMap } from "lit/directives/style-map.js";
import { words } from "../text/words.ts";
import { type Moment, rowOf } from "./moment.ts";

export interface Gauge {
  limit: Limit;
  value: number;
  /** The value is what the command asks for, and is what converts the key. */
  isPassed: boolean;
}

/** Up to this limit, a gauge has one notch for each element. */
const MOST_NOTCHES = 16;

export function gaugesOf({ reel, scene, step }: Moment): Gauge[] {
  if (scene.rows.length !== 1) return [];
  const listpack = rowOf(scene, "listpack")?.header;
  const cause = step?.event.kind === "limitPassed" ? step.event.conversion.cause : undefined;
  return reel.frame.limits.flatMap((limit) => {
    const held = limit.measure === "integers" ? rowOf(scene, "intset")?.len : listpack?.[limit.measure];
    if (held === undefined) return [];
    const asked = cause && askedOf(cause, limit);
    return [{ limit, value: asked ?? held, isPassed: asked !== undefined }];
  });
}

function askedOf(cause: Cause, { setting, measure }: Limit): number | undefined {
  if (!("limit" in cause) || cause.limit.setting !== setting || cause.limit.measure !== measure) return undefined;
  if ("count" in cause) return cause.count;
  return "bytes" in cause ? cause.bytes : undefined;
}

export function drawGauges(gauges: Gauge[], kind: string): TemplateResult | typeof nothing {
  if (gauges.length === 0) return nothing;
  return html`<ul class="gauges" aria-label=${words.gauges.title}>${gauges.map((gauge) => drawGauge(gauge, kind))}</ul>`;
}

function drawGauge({ limit, value, isPassed }: Gauge, kind: string): TemplateResult {
  const share = value === 0 ? 0 : Math.min(1, value / limit.most);
  const notches = limit.most >= 1 && limit.most <= MOST_NOTCHES ? limit.most : 1;
  return html`<li class=${isPassed ? "passed" : ""}>
    <span>${words.gauges.name(limit.measure, kind)}</span>
    <b>${words.gauges.reading(value, limit)}</b>
    <span class="meter" style=${styleMap({ "--share": share, "--notches": notches })}></span>
    <code>${limit.setting}</code>
  </li>`;
}
