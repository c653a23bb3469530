// What the stream's two panels share: boxes of three short lines, set out in bands one below the other.
import { flow } from "../../drawing/flow.ts";
import { shorten } from "../../drawing/measure.ts";
import type { Emphasis, Piece, Tone } from "../../drawing/shapes.ts";
import { type Line, plaque, type Tile } from "../../views/cells.ts";

export const CARD_HEIGHT = 54;
const NOTE_HEIGHT = 22;
const WIDEST_TEXT = 190;
const WIDEST_HINT = 250;

export interface CardLook {
  top?: number;
  emphasis?: Emphasis;
}

export function card(key: string, lines: Line[], tone: Tone, look: CardLook): Tile {
  // A hint holds counts, which would read as other numbers if they were cut short.
  const widest = ({ font }: Line): number => (font === "hint" ? WIDEST_HINT : WIDEST_TEXT);
  const fitted = lines.map((one) => ({ ...one, text: shorten(one.text, one.font, widest(one)) }));
  return plaque(key, fitted, tone, { ...look, height: CARD_HEIGHT, least: 60 });
}

/** One line that stands for whole bands that the window leaves out. */
export const note = (key: string, only: Line, emphasis: Emphasis): Tile =>
  plaque(key, [only], "gap", { height: NOTE_HEIGHT, emphasis });

export type Placed = Piece & Tile;

export class Bands {
  readonly pieces: Placed[] = [];
  height = 0;
  private readonly width: number;

  constructor(width: number) {
    this.width = width;
  }

  /** Wraps groups of tiles into a band that starts `above` below the last, at `left`. Returns its top. */
  add(groups: Tile[][], left: number, above: number, across = 0): number {
    const top = this.pieces.length > 0 ? this.height + above : 0;
    const { placed, height } = flow(groups, this.width - left, across, 4);
    this.pieces.push(...placed.map((tile) => ({ ...tile, x: left + tile.x, y: top + tile.y })));
    this.height = top + height;
    return top;
  }
}
