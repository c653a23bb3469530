// Keys as equal chips in a grid, each with one figure under its name.
import type { Label } from "glasskey";
import { box, type Drawing, type Emphasis, type Piece, path, type Tone } from "../../drawing/shapes.ts";
import { type Line, labelLine, stacked, widthFor } from "../../views/cells.ts";

export interface Chip {
  key: string;
  /** Absent from a chip that stands for a free place, or for the keys left out. */
  name?: Label;
  figure?: Line | undefined;
  tone: Tone;
  emphasis?: Emphasis;
  /** The share of its width that a line along its foot takes. */
  gauge?: number | undefined;
  description?: string;
}

export interface Grid extends Drawing {
  placeOf(index: number): { x: number; y: number };
}

const HEIGHT = 36;
const ACROSS = 5;
const WIDEST = 116;

/** The width that suits all these names and figures. */
export const chipWidth = (names: Label[], figures: Line[]): number =>
  widthFor([...names.map((name) => labelLine(name, "name", "key", WIDEST)), ...figures], 56);

/** `headroom` is left above each line. */
export function grid(chips: Chip[], least: number, room: number, headroom = 4): Grid {
  const columns = Math.max(1, Math.floor((room + ACROSS) / (least + ACROSS)));
  const width = Math.floor((room + ACROSS) / columns) - ACROSS;
  const placeOf: Grid["placeOf"] = (index) => ({
    x: (index % columns) * (width + ACROSS),
    y: Math.floor(index / columns) * (HEIGHT + headroom) + headroom,
  });
  const pieces = chips.map((chip, index): Piece => ({ ...chipPiece(chip, width), ...placeOf(index) }));
  return { width: room, height: Math.ceil(chips.length / columns) * (HEIGHT + headroom), pieces, placeOf };
}

function chipPiece(
  { key, name, figure, tone, emphasis, gauge, description }: Chip,
  width: number,
): Omit<Piece, "x" | "y"> {
  const lines = [name ? labelLine(name, "name", "key", width) : [], figure ?? []].flat();
  const shapes = [
    box(0, 0, width, HEIGHT, tone, { emphasis, radius: 7 }),
    ...stacked(lines, width / 2, HEIGHT / 2, emphasis),
  ];
  if (gauge !== undefined) shapes.push(path("own-countdown", `M7 ${HEIGHT - 1}h${gauge * (width - 14)}`));
  return { key, shapes, label: name, layer: 1, ...(description && { description }) };
}
