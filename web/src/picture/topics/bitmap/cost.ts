// What a bitmap costs: the whole string to scale, against a plain list of the offsets that are set.
import { box, type Piece, type Shape, text } from "../../drawing/shapes.ts";
import { bitmapWords } from "../../text/topics/bitmap.ts";
import type { Moment, Panel } from "../../views/moment.ts";
import { surveyAt } from "./facts.ts";

const words = bitmapWords.cost;

const OFFSET_BYTES = 4;
const BAR_HEIGHT = 14;
const LINE_HEIGHT = 18;
const THINNEST = 2;
/** In less room than this, the cost of each bit gets a line of its own. */
const ROOMY = 620;

export function layoutCost(moment: Moment): Panel | undefined {
  const survey = surveyAt(moment);
  if (survey?.ones === undefined || survey.bytes === 0) return undefined;
  const { bytes, ones, stretches } = survey;
  const scale = moment.width / Math.max(bytes, OFFSET_BYTES * ones);
  const whole = Math.max(THINNEST, bytes * scale);
  const isRoomy = moment.width >= ROOMY;
  const barTop = (isRoomy ? 1 : 2) * LINE_HEIGHT;
  const string: Shape[] = [
    text(0, LINE_HEIGHT / 2, words.string(bytes), "note", "ink", "start"),
    box(0, barTop, whole, BAR_HEIGHT, "plain"),
  ];
  if (ones > 0) {
    const [x, anchor] = isRoomy ? [moment.width, "end" as const] : [0, "start" as const];
    string.push(text(x, barTop - LINE_HEIGHT / 2, words.perBit(bytes, ones), "note", "ink", anchor));
  }
  const marks: [left: number, right: number][] = [];
  for (const { index, bytes: length } of stretches.filter((stretch) => stretch.ones)) {
    const left = Math.min(index * scale, whole - THINNEST);
    const [right, last] = [Math.min(whole, left + Math.max(THINNEST, length * scale)), marks.at(-1)];
    if (last && left <= last[1] + 0.5) last[1] = Math.max(last[1], right);
    else marks.push([left, right]);
  }
  string.push(...marks.map(([left, right]) => box(left, barTop, right - left, BAR_HEIGHT, "muted")));
  const list = [
    text(0, LINE_HEIGHT / 2, words.list(ones), "hint", "muted", "start"),
    box(0, LINE_HEIGHT, ones && Math.max(THINNEST, OFFSET_BYTES * ones * scale), BAR_HEIGHT / 2, "muted"),
  ];
  const listTop = barTop + BAR_HEIGHT + 4;
  const pieces: Piece[] = [
    { key: "string", x: 0, y: 0, shapes: string, description: words.string(bytes) },
    { key: "list", x: 0, y: listTop, shapes: list, description: words.list(ones) },
  ];
  const drawing = { width: moment.width, height: listTop + LINE_HEIGHT + BAR_HEIGHT / 2, pieces };
  return { id: "bitmapCost", title: words.title, guide: words.guide, drawing };
}
