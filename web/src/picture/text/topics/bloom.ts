import type { BloomEvent } from "glasskey";
import type { CaptionsOf } from "../captions/types.ts";

export const bloomCaptions: CaptionsOf<BloomEvent> = {};
