// Which clients get a lane of their own, and how tall it is.
import type { Lane } from "glasskey";
import type { Column } from "./columns.ts";

export const TALL = 52;
const LOW = 30;

/** A lane, or all those that there is no room for. */
export interface Track {
  lanes: Lane[];
  y: number;
  height: number;
}

export const middleOf = ({ y, height }: Track): number => y + height / 2;

export function tracksOf(all: Lane[], columns: Column[], top: number, room: number): Track[] {
  const takesTurn = ({ client }: Lane): boolean => columns.some(({ turn }) => turn.client === client);
  const hears = ({ client }: Lane): boolean =>
    columns.some(({ turn }) => turn.deliveries.some((delivery) => delivery.client === client));
  const lanes = all.filter((lane) => lane.isConnected || takesTurn(lane) || hears(lane));
  const [active, passive] = [lanes.filter(takesTurn), lanes.filter((lane) => !takesTurn(lane))];

  const activeHeight = active.length * TALL + Math.min(passive.length, 2) * LOW <= room ? TALL : LOW;
  const passiveHeight = lanes.length * TALL <= room ? TALL : LOW;
  const places = Math.max(1, Math.floor((room - active.length * activeHeight) / passiveHeight));
  const byInterest = passive.toSorted((a, b) => Number(hears(b)) - Number(hears(a)));
  const folded = passive.length > places ? byInterest.slice(places - 1) : [];

  let y = top;
  const groups = [...lanes.filter((lane) => !folded.includes(lane)).map((lane) => [lane]), folded];
  return groups
    .filter((group) => group.length > 0)
    .map((group) => {
      const height = group.some(takesTurn) ? activeHeight : passiveHeight;
      y += height;
      return { lanes: group, y: y - height, height };
    });
}
