// One sentence for each kind of step. The type makes a missing kind a compile error.
import type { Event, Frame, Scene } from "glasskey";
import { jumpCaptions } from "../navigation/captions.ts";
import { askTopics } from "../topics/index.ts";
import { compactCaptions } from "./captions/compact.ts";
import { dictCaptions } from "./captions/dict.ts";
import { keyCaptions, restingCaption } from "./captions/key.ts";
import { quicklistCaptions } from "./captions/quicklist.ts";
import { skiplistCaptions } from "./captions/skiplist.ts";
import type { Captions, Context } from "./captions/types.ts";
import { elementNoun } from "./grammar.ts";
import type { Rich } from "./rich.ts";
import { algebraCaptions } from "./topics/algebra.ts";
import { bitmapCaptions } from "./topics/bitmap.ts";
import { bloomCaptions } from "./topics/bloom.ts";
import { deadlinesCaptions } from "./topics/deadlines.ts";
import { evictionCaptions } from "./topics/eviction.ts";
import { expiryCaptions } from "./topics/expiry.ts";
import { geoCaptions } from "./topics/geo.ts";
import { hyperloglogCaptions } from "./topics/hyperloglog.ts";
import { keyspaceCaptions } from "./topics/keyspace.ts";
import { persistenceCaptions } from "./topics/persistence.ts";
import { streamCaptions } from "./topics/stream.ts";
import { threadCaptions } from "./topics/thread.ts";

const CAPTIONS: Captions = {
  ...keyCaptions,
  ...jumpCaptions,
  ...compactCaptions,
  ...dictCaptions,
  ...skiplistCaptions,
  ...quicklistCaptions,
  ...bitmapCaptions,
  ...bloomCaptions,
  ...hyperloglogCaptions,
  ...geoCaptions,
  ...streamCaptions,
  ...deadlinesCaptions,
  ...algebraCaptions,
  ...keyspaceCaptions,
  ...expiryCaptions,
  ...evictionCaptions,
  ...threadCaptions,
  ...persistenceCaptions,
};

/** What happens at a position of a frame, whose scene is then `scene`. */
export function captionAt(frame: Frame, position: number, scene: Scene): Rich {
  const event = frame.steps[position - 1]?.event;
  if (!event) return askTopics((topic) => topic.resting?.(frame, scene)) ?? restingCaption(frame, scene);
  // A key can come and go within one command, when a blocked client takes all that was pushed.
  const created = frame.steps.flatMap((step) => (step.event.kind === "keyCreated" ? step.event.form : []));
  const kind = (scene.form ?? frame.before.form ?? created[0])?.kind ?? "";
  const caption = CAPTIONS[event.kind] as (event: Event, context: Context) => Rich;
  return caption(event, { key: frame.key, noun: elementNoun(kind), scene, frame });
}
