// Which rows of a very long table a scroll position stands for.

export const ROW_PX = 28;
/** Browsers cap an element's height, so past this a pixel of scrolling moves by more than a pixel of rows. */
const TALLEST_PX = 8_000_000;
/** Rows beyond each edge are fetched too, so that a small scroll needs no wait. */
const MARGIN = 20;

export interface Span {
  first: number;
  count: number;
}

export class Viewport {
  /** How many whole rows fit under the headings. */
  readonly fitting: number;
  /** How far the table can scroll, in pixels. */
  readonly travel: number;
  private readonly lastFirst: number;

  constructor(height: number, rows: number) {
    this.fitting = Math.max(1, Math.floor(height / ROW_PX) - 1);
    this.lastFirst = Math.max(0, rows - this.fitting);
    this.travel = Math.min(TALLEST_PX, this.lastFirst * ROW_PX);
  }

  firstAt(scrollTop: number): number {
    return this.travel && Math.round(Math.min(1, Math.max(0, scrollTop / this.travel)) * this.lastFirst);
  }

  /** The nearest scroll position that has a row in view. */
  reveal(row: number, scrollTop: number): number {
    const first = Math.min(row, Math.max(this.firstAt(scrollTop), row - this.fitting + 1));
    return this.travel && (first / this.lastFirst) * this.travel;
  }

  spanAround(first: number): Span {
    return { first: Math.max(0, first - MARGIN), count: this.fitting + 1 + 2 * MARGIN };
  }
}
