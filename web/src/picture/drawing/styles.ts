import { css, unsafeCSS } from "lit";
import { FONT_SIZES } from "./measure.ts";

const fontSizes = Object.entries(FONT_SIZES).map(([font, size]) => `text.${font} { font-size: ${size}px; }`);

/** The look of the shapes. Emphasis changes a line's weight or dashes as well as its colour. */
export const drawingStyles = css`
  .piece { transition: transform var(--glide) ease-in-out, opacity var(--glide); outline: none; }
  @starting-style { svg:not(.crowded) > .piece { opacity: 0; } }
  /* A link that crosses a gap or a tower must not take its clicks. */
  .piece[aria-hidden]:not([data-label], [data-opens], [data-gap]) { pointer-events: none; }
  .piece[data-label] { cursor: default; }
  .piece[data-opens], .explorable [data-gap] { cursor: pointer; }
  .explorable [data-gap]:hover rect.gap { stroke: var(--gk-focus-ring); }

  rect { transition: fill calc(var(--glide) / 2); }
  rect.member { fill: var(--gk-member-fill); stroke: var(--gk-member-line); }
  rect.score { fill: var(--gk-score-fill); stroke: var(--gk-score-line); }
  rect.deadline { fill: var(--gk-deadline-fill); stroke: var(--gk-deadline-line); }
  rect.key { fill: var(--gk-key-fill); stroke: var(--gk-key-line); }
  rect.plain { fill: var(--gk-plain-fill); stroke: var(--gk-plain-line); }
  rect.paper { fill: var(--gk-card); stroke: var(--gk-plain-line); }
  rect.gap { fill: transparent; stroke: var(--gk-plain-line); stroke-dasharray: 3 3; }
  rect.haze { fill: var(--gk-plain-fill); opacity: 0.55; }
  rect.muted { fill: var(--gk-link-line); }
  rect.ghost { fill: transparent; stroke: var(--gk-link-line); stroke-dasharray: 3 3; }
  rect.trail { fill: var(--gk-trail-fill); stroke: var(--gk-trail-line); stroke-width: 1.25; }
  rect.focus { fill: var(--gk-step-fill); stroke: var(--gk-step-line); stroke-width: 2; }
  .lit rect, .piece:focus-visible rect { stroke: var(--gk-focus-ring); stroke-width: 2.5; stroke-dasharray: none; }

  text { font-family: var(--gk-mono); dominant-baseline: central; white-space: pre; }
  ${unsafeCSS(fontSizes.join("\n"))}
  [data-owner-edge][data-orphan] { fill-opacity: 0; }
  text.name { font-weight: 600; }
  text.strong { font-weight: 700; }
  text.note, text.hint { font-family: var(--gk-sans); }
  text.ink { fill: var(--gk-ink); }
  text.muted { fill: var(--gk-muted); }
  text.member { fill: var(--gk-member); }
  text.score { fill: var(--gk-score); }
  text.deadline { fill: var(--gk-deadline); }
  text.key { fill: var(--gk-key); }
  text.step { fill: var(--gk-step); font-weight: 700; }

  .arrow { color: var(--gk-link-line); fill: currentColor; }
  .arrow path { transition: transform var(--glide) ease-in-out; }
  .shaft { stroke: currentColor; stroke-width: 1.25; }
  .arrow.faint, .arrow.dotted { color: var(--gk-plain-line); }
  .arrow.dotted .shaft { stroke-dasharray: 2 4; }
  .arrow.refused .shaft { stroke-dasharray: 6 4; }
  .arrow.trail, .arrow.focus { color: var(--gk-step-line); }
  .arrow.trail .shaft { stroke-width: 2; }
  .arrow.focus .shaft { stroke-width: 3; }

  .flat { color: var(--gk-link-line); fill: currentColor; stroke: currentColor; stroke-width: 1.25; transition: d var(--glide) ease-in-out; }
  .flat:is(.faint, .dotted) { color: var(--gk-plain-line); }
  .flat.dotted { stroke-dasharray: 2 4; }

  .wire, .faint-wire { fill: none; stroke: var(--gk-link-line); stroke-width: 1.25; }
  .faint-wire { stroke: var(--gk-plain-line); }

  .caret { fill: var(--gk-step-line); }
  .bracket, .bar, .cross { fill: none; stroke: var(--gk-step-line); stroke-linecap: round; stroke-linejoin: round; }
  .bracket { stroke-width: 1.5; }
  .bar { stroke-width: 3; }
  .cross { stroke: var(--gk-danger); stroke-width: 2.5; }
`;
