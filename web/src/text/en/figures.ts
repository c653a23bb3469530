export const number = (value: number): string => value.toLocaleString("en");

export const count = (value: number, noun: string): string => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

const UNITS = [
  ["d", 86_400],
  ["h", 3_600],
  ["min", 60],
  ["s", 1],
] as const;

/** In the two largest units, such as "4 min 26 s". */
export function duration(seconds: number): string {
  const at = UNITS.findIndex(([, size]) => seconds >= size);
  const [large, small] = [UNITS[at], UNITS[at + 1]];
  if (!large || !small) return `${seconds} s`;
  const rest = Math.floor((seconds % large[1]) / small[1]);
  return `${number(Math.floor(seconds / large[1]))} ${large[0]}${rest > 0 ? ` ${rest} ${small[0]}` : ""}`;
}
