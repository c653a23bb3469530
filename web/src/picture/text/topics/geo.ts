import type { GeoEvent } from "glasskey";
import type { CaptionsOf } from "../captions/types.ts";
import { agree, count } from "../grammar.ts";
import { figure, number, result, say, score } from "../rich.ts";

export const geoCaptions: CaptionsOf<GeoEvent> = {
  cellChosen: ({ nth, cells, from, to }) =>
    say`Map cell ${figure(`${nth} of ${cells}`)} around the centre is one range of scores: from ${score(from)} to just under ${score(to)}.`,
  placesFound: ({ cells, checked, inside }) =>
    say`In ${count(cells, "map cell")}, Redis checked ${figure(count(checked, "place"))}, and ${result(number(inside))} ${agree(inside, "lies", "lie")} in the area.`,
};
