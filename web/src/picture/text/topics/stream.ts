import type { StreamEvent } from "glasskey";
import type { CaptionsOf } from "../captions/types.ts";

export const streamCaptions: CaptionsOf<StreamEvent> = {};
