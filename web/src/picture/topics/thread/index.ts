import { css, html, type TemplateResult } from "lit";
import { threadWords as words } from "../../text/topics/thread.ts";
import type { Moment } from "../../views/moment.ts";
import type { Topic } from "../topic.ts";
import { layoutLanes } from "./lanes.ts";
import { factsOf, isWork, turnsOf } from "./turns.ts";

/** How the current turn's length comes about. */
function working({ reel: { frame }, position }: Moment): TemplateResult | undefined {
  const [facts, turn] = [factsOf(frame), turnsOf(frame)[position - 1]];
  if (!facts) return undefined;
  if (!turn || !isWork(turn)) return html`${words.noWork}`;
  const sum = words.sum(turn, facts.bytesPerStep);
  return html`${words.length} <span class="sum">${sum} <mark>${words.number(turn.length)}</mark></span> <span class="thread-aside">${words.aside(turn)}</span>`;
}

export const thread: Topic = {
  layouts: [layoutLanes],
  title: (frame) => factsOf(frame) && words.title,
  summary: ({ reel: { frame } }) => {
    const facts = factsOf(frame);
    return facts && words.summary(facts.lanes.filter((lane) => lane.isConnected).length, turnsOf(frame).length);
  },
  resting: (frame) => factsOf(frame) && words.resting(turnsOf(frame).length),
  note: ({ reel }) => factsOf(reel.frame) && words.note,
  working,
  styles: css`
    [data-panel="threadTurns"] rect.ink { fill: color-mix(in srgb, var(--gk-danger) 16%, var(--gk-card)); stroke: var(--gk-danger); }
    [data-panel="threadTurns"] rect.muted { fill: var(--gk-ink); }
    [data-panel="threadTurns"] .faint-wire { stroke: var(--gk-border); stroke-width: 1; }
    .thread-aside { flex: 1; min-width: 0; overflow: hidden; text-align: right; text-overflow: ellipsis; white-space: nowrap; }
    @container (width < 560px) { .thread-aside { display: none; } }
  `,
};
