// Text widths without a browser. Drawing holds users' text to these widths, whichever font ends up showing it.
import { eastAsianWidth } from "get-east-asian-width";

/** Names, values and figures are monospaced; a note is a word of ours. */
export const FONT_SIZES = { name: 13, value: 12, figure: 11, strong: 15, note: 12, hint: 11 } as const;

export type Font = keyof typeof FONT_SIZES;

const NARROW_EM = 0.605;
const WIDE_EM = 1.05;
const ELLIPSIS = "…";

const segmenter = new Intl.Segmenter();

export const isAscii = (text: string): boolean => /^[ -~]*$/.test(text);

const characters = (text: string): string[] =>
  isAscii(text) ? [...text] : Array.from(segmenter.segment(text), ({ segment }) => segment);

const ems = (character: string): number => (eastAsianWidth(character.codePointAt(0) ?? 0) === 2 ? WIDE_EM : NARROW_EM);

export function textWidth(text: string, font: Font): number {
  const total = isAscii(text) ? text.length * NARROW_EM : characters(text).reduce((all, one) => all + ems(one), 0);
  return Math.ceil(total * FONT_SIZES[font]);
}

/** Breaks a text into two lines of a width, between its words if it has any. What does not fit goes from the middle. */
export function halve(text: string, font: Font, width: number): [string, string] {
  const all = characters(text);
  const fits = (part: string): boolean => textWidth(part, font) <= width;
  const [upTo, from] = [
    (cut: number): string => all.slice(0, cut).join(""),
    (cut: number): string => all.slice(cut).join(""),
  ];
  const cuts = [...all.keys()].slice(1);
  const breaks = cuts.filter((cut) => /[:_\-./ ]/.test(all[cut - 1] ?? ""));
  const whole = [...breaks, Math.ceil(all.length / 2)].find((cut) => fits(upTo(cut)) && fits(from(cut)));
  if (whole !== undefined) return [upTo(whole), from(whole)];
  const end = [...cuts, ...breaks].findLast((cut) => fits(upTo(cut))) ?? 1;
  if (text.endsWith(ELLIPSIS)) return [upTo(end), shorten(from(end), font, width)];
  const start = [...breaks, ...cuts].find((cut) => cut > end && fits(ELLIPSIS + from(cut))) ?? all.length;
  return [upTo(end), ELLIPSIS + from(start)];
}

/** Shortens text to a width. It keeps the ending if there is one, since that is where `user:1001` and its kin differ. */
export function shorten(text: string, font: Font, width: number): string {
  if (textWidth(text, font) <= width) return text;
  const all = characters(text);
  let room = width / FONT_SIZES[font] - NARROW_EM;
  const take = (from: string[], share: number): string[] => {
    const floor = room * (1 - share);
    const taken: string[] = [];
    for (const character of from) {
      if (room - ems(character) < floor) break;
      room -= ems(character);
      taken.push(character);
    }
    return taken;
  };
  const ending = text.endsWith(ELLIPSIS) ? [] : take(all.toReversed(), 0.4).reverse();
  return [...take(all, 1), ELLIPSIS, ...ending].join("");
}
