import type { Goal } from "glasskey";
import { member, type Rich, say, score, scored } from "../rich.ts";

/** What a search is looking for, as a noun phrase. */
export function sought(goal: Goal): Rich {
  switch (goal.kind) {
    case "element":
      return say`${member(goal.element)}`;
    case "place":
      return say`the place for ${scored(goal.member)}`;
    case "member":
      return scored(goal.member);
    case "rank":
      return say`rank ${goal.rank}`;
    case "bound":
      return say`the range’s ${goal.upper ? "upper" : "lower"} end, ${score(goal.bound)}`;
    case "deadline":
      return say`the place for the deadline of ${member(goal.field)}`;
  }
}
