import { box, type Emphasis, type Shape, text } from "../../drawing/shapes.ts";

export const BIT_HEIGHT = 24;

/** A byte's binary digits side by side. A 1 is filled and bold; a bit that is not stored is dashed. */
export function digitShapes(
  bits: string,
  { top, width, isStored }: { top: number; width: number; isStored: boolean },
  emphasisOf: (nth: number, digit: string) => Emphasis,
): Shape[] {
  const boxes = [...bits].map((digit, nth) => {
    const tone = digit === "1" ? "score" : "paper";
    const emphasis = emphasisOf(nth, digit) ?? (isStored ? undefined : "ghost");
    return box(nth * width, top, width, BIT_HEIGHT, isStored ? tone : "gap", { emphasis });
  });
  const digits = [...bits].map((digit, nth) => {
    const [x, y] = [(nth + 0.5) * width, top + BIT_HEIGHT / 2];
    return digit === "1" ? text(x, y, digit, "strong", "score") : text(x, y, digit, "figure", "muted");
  });
  return [...boxes, ...digits];
}
