// Which of a frame's two bills holds at each step.
import type { MemoryBill, MemoryChange } from "glasskey";
import type { Moment } from "../../views/moment.ts";

export interface Reading {
  bill: MemoryBill;
  /** The command has yet to finish changing the key. */
  isBefore: boolean;
  /** The bytes that the command has added. */
  growth: number;
  /** They end with `bill`. */
  changes: MemoryChange[];
}

export function readingAt({ reel: { frame }, position }: Moment): Reading | undefined {
  const aside = frame.asides.find((one) => one.kind === "memory");
  if (!aside) return undefined;
  const { before, after } = aside;
  const { changes } = aside.history;
  // Some changes, such as a new deadline, write to no cell.
  const lastWrite = frame.steps.findLastIndex(({ writes }) => writes.length > 0) + 1 || frame.steps.length;
  const isChanged = changes.at(-1)?.cause.kind === "pictured";
  if (position < lastWrite && (isChanged || !after)) {
    return before && { bill: before, isBefore: true, growth: 0, changes: isChanged ? changes.slice(0, -1) : changes };
  }
  return after && { bill: after, isBefore: false, growth: after.bytes - (before ?? after).bytes, changes };
}
