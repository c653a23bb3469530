// Bitmaps, HyperLogLogs and places, which are drawn as the strings and sorted sets that they are.
import { agree, count } from "../grammar.ts";
import { figure, number, result, say, score } from "../rich.ts";
import type { Captions } from "./types.ts";

export const useCaptions = {
  bitReached: ({ offset, byte, bit, old, new: next }) => {
    const place = say`Bit ${number(offset)} lies in ${figure(`byte ${number(byte)}`)}, since ${number(offset)} = ${number(byte)} × 8 + ${bit}`;
    if (next === undefined) return say`${place}, and it is ${result(old)}.`;
    return next === old
      ? say`${place}, and it is ${result(old)} already.`
      : say`${place}, and it goes from ${old} to ${result(next)}.`;
  },

  cachedCountRead: (event) =>
    event.count === undefined
      ? say`Bytes 8 to 15 cache the count, but they are marked as ${result("stale")}, so every register must be read.`
      : say`Bytes 8 to 15 cache the count, and it is still good: ${result(number(event.count))}.`,
  countCached: (event) =>
    say`The estimate, ${result(number(event.count))}, is cached in bytes 8 to 15, so the next count can skip the registers.`,
  countForgotten: () => say`A register rose, so a bit in byte 15 marks the cached count as ${result("stale")}.`,

  cellChosen: ({ nth, cells, from, to }) =>
    say`Map cell ${figure(`${nth} of ${cells}`)} around the centre is one range of scores: from ${score(from)} to just under ${score(to)}.`,
  placesFound: ({ cells, checked, inside }) =>
    say`In ${count(cells, "map cell")}, Redis checked ${figure(count(checked, "place"))}, and ${result(number(inside))} ${agree(inside, "lies", "lie")} in the area.`,
} satisfies Partial<Captions>;
