import type { EvictionEvent } from "glasskey";
import type { CaptionsOf } from "../captions/types.ts";

export const evictionCaptions: CaptionsOf<EvictionEvent> = {};
