// Keys as equal chips in a grid, each with one figure under its name.
import type { Label } from "glasskey";
import { textWidth } from "../../drawing/measure.ts";
import { box, type Drawing, type Emphasis, type Piece, path, type Tone } from "../../drawing/shapes.ts";
import { type Line, labelLine, stacked, widthFor } from "../../views/cells.ts";

export interface Chip {
  key: string;
  /** Absent from a chip that stands for a free place, or for the keys left out. */
  name?: Label;
  figure?: Line | undefined;
  tone: Tone;
  emphasis?: Emphasis;
  isStruck?: boolean;
  description?: string;
}

export interface Grid extends Drawing {
  placeOf(index: number): { x: number; y: number };
}

const HEIGHT = 36;
const ACROSS = 5;
const WIDEST = 140;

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
  { key, name, figure, tone, emphasis, isStruck, description }: Chip,
  width: number,
): Omit<Piece, "x" | "y"> {
  const title = name && labelLine(name, "name", "key", width);
  const lines = [title ?? [], figure ?? []].flat();
  const shapes = [
    box(0, 0, width, HEIGHT, tone, { emphasis, radius: 7 }),
    ...stacked(lines, width / 2, HEIGHT / 2, emphasis),
  ];
  if (title && isStruck) {
    const across = textWidth(title.text, "name") + 4;
    shapes.push(path("wire", `M${(width - across) / 2} ${HEIGHT / 2 - (figure ? 8 : 0)}h${across}`));
  }
  return { key, shapes, label: name, layer: 1, ...(description && { description }) };
}
