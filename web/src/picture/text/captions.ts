// One sentence for each kind of step. The type makes a missing kind a compile error.
import type { Event, Frame, Scene } from "glasskey";
import { compactCaptions } from "./captions/compact.ts";
import { dictCaptions } from "./captions/dict.ts";
import { keyCaptions, restingCaption } from "./captions/key.ts";
import { quicklistCaptions } from "./captions/quicklist.ts";
import { skiplistCaptions } from "./captions/skiplist.ts";
import type { Captions, Context } from "./captions/types.ts";
import { useCaptions } from "./captions/uses.ts";
import { elementNoun } from "./grammar.ts";
import type { Rich } from "./rich.ts";

const CAPTIONS: Captions = {
  ...keyCaptions,
  ...compactCaptions,
  ...dictCaptions,
  ...skiplistCaptions,
  ...quicklistCaptions,
  ...useCaptions,
};

/** What happens at a position of a frame, whose scene is then `scene`. */
export function captionAt(frame: Frame, position: number, scene: Scene): Rich {
  const event = frame.steps[position - 1]?.event;
  if (!event) return restingCaption(frame, scene);
  // A key can come and go within one command, when a blocked client takes all that was pushed.
  const created = frame.steps.flatMap((step) => (step.event.kind === "keyCreated" ? step.event.form : []));
  const kind = (scene.form ?? frame.before.form ?? created[0])?.kind ?? "";
  const caption = CAPTIONS[event.kind] as (event: Event, context: Context) => Rich;
  return caption(event, { key: frame.key, noun: elementNoun(kind), scene });
}
