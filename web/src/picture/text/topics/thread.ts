import type { ThreadEvent } from "glasskey";
import type { CaptionsOf } from "../captions/types.ts";

export const threadCaptions: CaptionsOf<ThreadEvent> = {};
