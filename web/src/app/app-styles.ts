import { css } from "lit";
import { NARROW } from "../styles.ts";

/** The grid that these areas belong to is in page.css, so that it is there before any script. */
export const appStyles = css`
  header { display: flex; grid-area: header; align-items: center; gap: 12px; padding: 0 12px 0 20px; border-bottom: 1px solid var(--gk-border); background: var(--gk-card); }
  h1 { font-size: 17px; }
  .tagline { color: var(--gk-muted); white-space: nowrap; }
  gk-limits-switch { margin-inline-start: auto; }

  main { display: grid; grid-area: 2 / 1 / -1 / -1; grid-template-columns: var(--gk-console-width) minmax(0, 1fr); grid-template-rows: minmax(0, 1fr); }
  .stage { display: grid; grid-template: auto minmax(400px, 1fr) / minmax(0, 1fr); gap: 8px; padding: 10px 16px 16px; overflow-y: auto; }
  .card { display: grid; place-content: center; gap: 8px; padding: 24px; border: 1px solid var(--gk-border); border-radius: 12px; background: var(--gk-card); color: var(--gk-muted); overflow-wrap: anywhere; }
  .card h2 { color: var(--gk-danger); font-size: 17px; }

  [slot="history"] { color: var(--gk-muted); font-size: 13px; overflow-wrap: anywhere; }
  [slot="history"] code { color: var(--gk-ink); font-size: 12px; }
  [slot="history"] .link { color: var(--gk-focus-ring); }

  @media (width < 1020px) {
    .tagline { display: none; }
  }

  /* An upright tablet has too little width for a skiplist beside the console, and height to spare. */
  @media (width < 1020px) and (height >= 900px) {
    main { grid-template: minmax(0, 1fr) 33% / minmax(0, 1fr); }
    gk-console { grid-row: 2; }
  }

  @media ${NARROW} {
    header { gap: 4px; padding: 0 6px 0 12px; }
    main { grid-template: minmax(0, 1fr) auto / minmax(0, 1fr); }
    gk-console { grid-row: 2; }
    .stage { grid-template-rows: auto minmax(300px, 1fr); gap: 4px; padding: 4px 6px 6px; }
    /* A key whose inside is not drawn leaves its room to the transcript. */
    [beside-summary] + .stage { grid-template-rows: auto minmax(240px, 1fr); }
    [slot="history"] { font-size: 12px; }
    .origin:has(+ .link) { display: none; }
  }

  /* A phone with its keyboard open: the picture and its caption take what is left. */
  @media ${NARROW} and (height < 520px) {
    .stage { grid-template-rows: auto minmax(200px, 1fr); }
    main:has(gk-console:focus-within) gk-key-list { height: 0; overflow: hidden; }
    [slot="history"] { display: none; }
  }
`;
