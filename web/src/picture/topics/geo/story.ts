// What the plot shows at one moment, gathered from the steps so far.
import type { Aside, Event, Frame, GeoPlace } from "glasskey";
import type { Moment } from "../../views/moment.ts";

export type EventOf<Kind> = Extract<Event, { kind: Kind }>;
export type Plot = Extract<Aside, { kind: "geoPlot" }>;
export type CloseUp = Extract<Aside, { kind: "geoCloseUp" }>;

export interface Mark extends GeoPlace {
  state: "stored" | "pending" | "unread" | "accepted" | "rejected";
  isLit: boolean;
  /** Its place in a sorted reply, from 1. */
  rank?: number;
}

export interface Search {
  area: EventOf<"geoAreaChosen">;
  cells?: EventOf<"geoCellsChosen">;
  /** One of each for every cell that has been entered. */
  entered: EventOf<"geoCellEntered">[];
  tallies: { checked: number; inside: number }[];
  isOver: boolean;
  isSampled: boolean;
}

export interface Story {
  marks: Mark[];
  dots: [number, number][];
  search: Search | undefined;
}

export const plotOf = (frame: Frame): Plot | undefined => frame.asides.find((aside) => aside.kind === "geoPlot");

export const closeUpOf = (frame: Frame): CloseUp | undefined =>
  frame.asides.find((aside) => aside.kind === "geoCloseUp");

export const eventsUpTo = ({ reel, position }: Moment): Event[] =>
  reel.frame.steps.slice(0, position).map(({ event }) => event);

export function placesOf(event: Event): GeoPlace[] {
  switch (event.kind) {
    case "geoHalved":
    case "geoInterleaved":
    case "geoDecoded":
    case "geoPlaceChecked":
      return [event.place];
    case "geoDistanceMeasured":
      return event.ends;
    default:
      return [];
  }
}

export function storyAt(moment: Moment, plot: Plot): Story {
  const { position, step } = moment;
  const events = eventsUpTo(moment);
  const start = events.findLastIndex(({ kind }) => kind === "geoAreaChosen");
  const area = events[start];
  // A later command of the same transaction ends the search's part of the story.
  const isOld = events.slice(start + 1).some(({ kind }) => /^geo(Halved|Decoded)$|^valueStored$/.test(kind));
  const search: Search | undefined =
    area?.kind === "geoAreaChosen" && !isOld
      ? { area, entered: [], tallies: [], isOver: false, isSampled: false }
      : undefined;

  const marks = new Map<number, Mark>();
  const mark = (place: GeoPlace, state: Mark["state"], more: Partial<Mark> = {}): void => {
    marks.set(place.member.id, { ...place, state, isLit: false, ...more });
  };
  for (const { place, from, through } of plot.stays) {
    if (from <= position && position <= through) mark(place, search ? "unread" : "stored");
  }
  const closeUp = closeUpOf(moment.reel.frame);
  for (const place of closeUp?.named ?? []) mark(place, "stored");
  if (search) for (const event of events.slice(start)) follow(search, event, mark);

  const event = step?.event;
  for (const place of event ? placesOf(event) : []) {
    const isComing = event?.kind === "geoHalved" || event?.kind === "geoInterleaved";
    mark(place, isComing ? "pending" : (marks.get(place.member.id)?.state ?? "stored"), { isLit: true });
  }
  for (const id of membersInFocus(moment)) {
    const found = marks.get(id);
    if (found) found.isLit = true;
  }
  return { marks: [...marks.values()], dots: closeUp?.dots ?? (position >= plot.dotsFrom ? plot.dots : []), search };
}

function follow(
  search: Search,
  event: Event,
  mark: (place: GeoPlace, state: Mark["state"], more?: Partial<Mark>) => void,
): void {
  const count = (checked: number, inside: number): void => {
    const tally = search.tallies.pop() ?? { checked: 0, inside: 0 };
    search.tallies.push({ checked: tally.checked + checked, inside: tally.inside + inside });
  };
  switch (event.kind) {
    case "geoCellsChosen":
      search.cells = event;
      break;
    case "geoCellEntered":
      search.entered.push(event);
      search.tallies.push({ checked: 0, inside: 0 });
      break;
    case "geoPlaceChecked":
      count(1, Number(event.isInside));
      mark(event.place, event.isInside ? "accepted" : "rejected");
      break;
    case "geoPlacesChecked":
      count(event.checked, event.inside);
      for (const place of event.accepted) mark(place, "accepted");
      for (const place of event.rejected) mark(place, "rejected");
      search.isSampled ||= event.accepted.length + event.rejected.length < event.checked;
      break;
    case "geoSearchEnded":
      search.isOver = true;
      break;
    case "geoSorted":
      for (const [index, place] of event.first.entries()) mark(place, "accepted", { rank: index + 1 });
      break;
  }
}

/** The one member that a step of the sorted set is about, so that it lights in both pictures. */
function membersInFocus({ scene, step }: Moment): number[] {
  return (step?.focus ?? []).flatMap(({ row, index, len, part }) => {
    const cell = scene.rows.find(({ id }) => id === row)?.cells.find((placed) => placed.index === index)?.cell;
    if (cell?.kind === "tower" && len === 1 && part === undefined) return cell.member?.member.id ?? [];
    return cell?.kind === "entry" && len <= 2 ? cell.value.id : [];
  });
}
