import type { FillKind } from "glasskey";
import { number } from "./figures.ts";

/** Each kind's name, and the key that is proposed for it. */
const KINDS: Record<FillKind, [name: string, key: string]> = {
  sortedSet: ["Sorted set", "scores"],
  hash: ["Hash", "profile"],
  set: ["Set", "members"],
  list: ["List", "queue"],
  stream: ["Stream", "readings"],
  bitmap: ["Bitmap", "active"],
  hyperLogLog: ["HyperLogLog", "visitors"],
  bloom: ["Bloom filter", "seen"],
  places: ["Places", "places"],
  keys: ["Many keys", "user"],
};

export const fill = {
  open: "Fill…",
  title: "Fill with many elements",
  kind: "Type",
  kinds: KINDS,
  key: (isPrefix: boolean): string => (isPrefix ? "Key prefix" : "Key name"),
  count: "Count",
  preset: number,
  line: "It will run",
  placeholders: "{i} counts from 1, and {rand} is a random number below 1,000,000.",
  badCount: (most: number): string => `The count must be a whole number from 1 to ${number(most)}.`,
  badQuotes: "A name that starts with a quote must end with it.",
  clash: (kind: string): string => `This key already holds another type (${kind}), so choose another name.`,
  cancel: "Cancel",
  run: "Fill",
};
