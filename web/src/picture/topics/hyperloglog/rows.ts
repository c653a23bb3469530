// A HyperLogLog's rows, and which of its registers a moment is about.
import type { Event } from "glasskey";
import type { Moment, RowOf } from "../../views/moment.ts";

declare module "../../views/moment.ts" {
  interface CellKinds {
    hllInputs: "hllInput";
    hllOpcodes: "hllOpcode";
    hllRegisters: "hllLine";
    hllHeader: never;
  }
}

export const REGISTERS = 16_384;
export const LINE = 128;
const ZERO = "0".charCodeAt(0);

export const valueAt = ({ cells }: RowOf<"hllRegisters">, register: number): number =>
  (cells[Math.floor(register / LINE)]?.cell.values.charCodeAt(register % LINE) || ZERO) - ZERO;

/** What `pick` finds in the latest step so far or, before there is one, in the first to come. */
export function nearest<T>(
  { reel, position }: Moment,
  pick: (event: Event, index: number) => T | undefined,
): T | undefined {
  const found = reel.frame.steps.map(({ event }, index) => pick(event, index));
  return found.slice(0, position).findLast((one) => one !== undefined) ?? found.find((one) => one !== undefined);
}
