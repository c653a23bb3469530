import type { HyperLogLogEvent } from "glasskey";
import type { CaptionsOf } from "../captions/types.ts";
import { number, result, say } from "../rich.ts";

export const hyperloglogCaptions: CaptionsOf<HyperLogLogEvent> = {
  cachedCountRead: (event) =>
    event.count === undefined
      ? say`Bytes 8 to 15 cache the count, but they are marked as ${result("stale")}, so every register must be read.`
      : say`Bytes 8 to 15 cache the count, and it is still good: ${result(number(event.count))}.`,
  countCached: (event) =>
    say`The estimate, ${result(number(event.count))}, is cached in bytes 8 to 15, so the next count can skip the registers.`,
  countForgotten: () => say`A register rose, so a bit in byte 15 marks the cached count as ${result("stale")}.`,
};
