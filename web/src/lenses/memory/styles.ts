import { css } from "lit";

export const lensStyles = css`
  :host { display: block; min-width: 0; container-type: inline-size; }
  .cards { display: flex; gap: 12px; height: 100%; }
  .card { min-width: 0; border: 1px solid var(--gk-border); border-radius: 12px; background: var(--gk-card); }
  .keys { position: relative; display: flex; flex: 1; flex-direction: column; padding-bottom: 8px; overflow: hidden; }
  .controls { display: flex; flex-wrap: wrap; gap: 4px 12px; align-items: center; justify-content: space-between; padding: 12px 12px 8px; color: var(--gk-muted); font-size: 13px; }
  label { display: flex; gap: 8px; align-items: center; color: var(--gk-ink); font-weight: 600; }
  input { width: 180px; padding: 4px 8px; border: 1px solid var(--gk-link-line); border-radius: 7px; background: none; color: var(--gk-key); font: 13px var(--gk-mono); }
  ::placeholder { color: var(--gk-link-line); }
  gk-key-table { flex: 1; min-height: 0; }
  .empty { position: absolute; inset: 45% 24px auto; color: var(--gk-muted); text-align: center; overflow-wrap: anywhere; }
  .note { padding: 6px 12px 0; color: var(--gk-muted); font-size: 12px; }
  .link { color: var(--gk-focus-ring); }
  .detail { flex: 0 0 340px; padding: 12px 14px; overflow-y: auto; }
  .title { display: flex; gap: 12px; align-items: baseline; justify-content: space-between; margin-bottom: 8px; }
  .title .link { flex: none; font-size: 13px; }
  h2 { overflow: hidden; color: var(--gk-key); font: 600 17px / 1.5 var(--gk-mono); text-overflow: ellipsis; white-space: pre; }

  @container (width < 800px) {
    .cards { flex-direction: column; gap: 6px; overflow-y: auto; }
    .keys { flex: 0 0 max(290px, 100% - 60px); }
    .detail { flex: none; padding: 8px 10px; }
    .controls { padding: 6px 8px 2px; font-size: 12px; }
    input { width: 96px; }
    .note { padding: 2px 8px 0; font-size: 11px; }
  }
`;

export const tableStyles = css`
  :host { display: block; container-type: inline-size; font-size: 13px; font-variant-numeric: tabular-nums; }
  [role="grid"] { height: 100%; border-bottom: 1px solid var(--gk-border); overflow: hidden auto; outline-offset: -2px; overflow-anchor: none; scrollbar-gutter: stable; }
  /* The rows stay in view while the box around them scrolls, and take other keys. */
  .rows { position: sticky; top: 0; overflow: clip; }
  [role="row"] {
    display: grid; grid-template-columns: minmax(0, 1fr) 108px 92px 66px 76px 78px; gap: 6px; align-items: center;
    height: var(--row); padding: 0 6px 0 12px; white-space: nowrap;
  }
  [role="row"] > * { min-width: 0; overflow: hidden; text-align: end; text-overflow: ellipsis; }
  [role="row"] > :nth-child(-n + 2) { text-align: start; }
  .head { border-bottom: 1px solid var(--gk-border); color: var(--gk-muted); font-size: 12px; }
  .head button { width: 100%; height: 26px; text-align: inherit; outline-offset: -2px; }
  .head button:hover, [aria-sort] { color: var(--gk-ink); }
  [aria-sort] { font-weight: 600; }
  [aria-sort="ascending"] button::after { content: " ↑" / ""; }
  [aria-sort="descending"] button::after { content: " ↓" / ""; }
  [aria-selected] { cursor: pointer; }
  [aria-selected]:hover { background: var(--gk-page); }
  [aria-selected="true"], [aria-selected="true"]:hover { background: var(--gk-key-fill); box-shadow: inset 3px 0 var(--gk-key); }
  code { color: var(--gk-key); font-weight: 600; white-space: pre; }
  .name { color: var(--gk-key); }
  .gone code { color: var(--gk-muted); text-decoration: line-through; }
  .type, .none { color: var(--gk-muted); font-size: 12px; }
  .ttl { color: var(--gk-deadline); font-size: 12px; }
  .big { --fill: var(--gk-score-line); }
  .hot { --fill: color-mix(in srgb, var(--gk-danger) 38%, var(--gk-card)); }
  .big, .hot { padding: 1px 4px; border-radius: 3px; background: linear-gradient(270deg, var(--fill) calc(var(--share) * 100%), transparent 0); }

  @container (width < 560px) {
    [role="row"] { grid-template-columns: minmax(0, 1fr) 60px 54px 64px 60px; gap: 3px; padding: 0 2px 0 8px; font-size: 11px; }
    .type { display: none; }
    .ttl, .none { font-size: 11px; }
  }
`;
