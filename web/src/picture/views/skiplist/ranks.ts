// The rank under each tower. Ranks change only when an insert or a removal is complete, as the count of members does.
import type { Event } from "glasskey";
import type { Moment, RowOf } from "../moment.ts";
import type { Tower } from "./columns.ts";

/** The steps that tell whether a tower is on its way in or out. */
const TURNS = new Set<Event["kind"]>([
  "coinsFlipped",
  "nodeReturned",
  "unlinked",
  "nodeInserted",
  "nodeRemoved",
  "capped",
]);

export function ranksOf(
  { reel, position }: Moment,
  row: RowOf<"skiplist">,
  isReversed: boolean,
): (tower: Tower) => number | undefined {
  const turn = reel.frame.steps.slice(0, position).findLast(({ event }) => TURNS.has(event.kind))?.event;
  const indexOf = (id: number): number | undefined =>
    row.cells.find(({ cell }) => cell.member?.member.id === id)?.index;
  const arriving =
    turn?.kind === "coinsFlipped" || turn?.kind === "nodeReturned" ? indexOf(turn.member.member.id) : undefined;
  const leaving = turn?.kind === "unlinked" ? indexOf(turn.member.id) : undefined;
  return ({ index }) => {
    if (index === 0 || index === arriving || index === leaving) return undefined;
    const rank = index - (arriving !== undefined && index > arriving ? 2 : 1);
    return isReversed ? row.header.members - 1 - rank : rank;
  };
}
