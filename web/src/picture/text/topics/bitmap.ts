import type { BitmapEvent } from "glasskey";
import type { CaptionsOf } from "../captions/types.ts";
import { figure, number, result, say } from "../rich.ts";

export const bitmapCaptions: CaptionsOf<BitmapEvent> = {
  bitReached: ({ offset, byte, bit, old, new: next }) => {
    const place = say`Bit ${number(offset)} lies in ${figure(`byte ${number(byte)}`)}, since ${number(offset)} = ${number(byte)} × 8 + ${bit}`;
    if (next === undefined) return say`${place}, and it is ${result(old)}.`;
    return next === old
      ? say`${place}, and it is ${result(old)} already.`
      : say`${place}, and it goes from ${old} to ${result(next)}.`;
  },
};
