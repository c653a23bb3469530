// Puts labels where there is room, and leaves out those for which there is none.
import { FONT_SIZES, type Font, textWidth } from "../../drawing/measure.ts";
import { type Bounds, clamp, type Text, type Tone, text } from "../../drawing/shapes.ts";

const GAP = 2;

const clash = (a: Bounds, b: Bounds): boolean =>
  a.x < b.x + b.width + GAP && b.x < a.x + a.width + GAP && a.y < b.y + b.height + GAP && b.y < a.y + a.height + GAP;

export class Labels {
  private readonly taken: Bounds[] = [];
  private readonly points: Bounds[] = [];

  constructor(private readonly room: { width: number; height: number }) {}

  /** Keeps labels off a point, unless they insist. */
  avoid(x: number, y: number): void {
    this.points.push({ x: x - 2, y: y - 2, width: 4, height: 4 });
  }

  /** Keeps every label out of an area. */
  reserve(area: Bounds): void {
    this.taken.push(area);
  }

  /** A label centred on a point, or as near to that as the edges allow. */
  on(x: number, y: number, content: string, font: Font, tone: Tone): Text[] {
    const [width, height] = [textWidth(content, font), FONT_SIZES[font] + 1];
    const room = {
      x: clamp(x - width / 2, 0, this.room.width - width),
      y: clamp(y - height / 2, 0, this.room.height - height),
      width,
      height,
    };
    if (this.taken.some((other) => clash(room, other))) return [];
    this.taken.push(room);
    return [text(room.x + width / 2, room.y + height / 2, content, font, tone)];
  }

  /** A label `away` from a point, on the first side that is free. Its coordinates are relative to the point. */
  beside(x: number, y: number, away: number, content: string, font: Font, tone: Tone, insists = false): Text[] {
    const [width, height] = [textWidth(content, font), FONT_SIZES[font] + 1];
    const [right, left, above, below] = [away, -away - width, -away - height, away];
    const corners = [
      [right, -height / 2],
      [left, -height / 2],
      [-width / 2, above],
      [-width / 2, below],
      [right, below],
      [right, above],
      [left, above],
      [left, below],
    ];
    const free = corners
      .map(([dx = 0, dy = 0]): Bounds => ({ x: x + dx, y: y + dy, width, height }))
      .filter((one) => one.x >= 1 && one.y >= 1 && one.x + width < this.room.width && one.y + height < this.room.height)
      .filter((one) => !this.taken.some((other) => clash(one, other)));
    const chosen =
      free.find((one) => !this.points.some((point) => clash(one, point))) ?? (insists ? free[0] : undefined);
    if (!chosen) return [];
    this.taken.push(chosen);
    // The text keeps to the point's side of its room, in case the font is narrower than measured.
    const anchor = chosen.x > x ? "start" : chosen.x + width < x ? "end" : "middle";
    const lead = { start: 0, middle: width / 2, end: width }[anchor];
    return [text(chosen.x - x + lead, chosen.y - y + height / 2, content, font, tone, anchor)];
  }
}
