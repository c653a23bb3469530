import type { AlgebraEvent } from "glasskey";
import type { CaptionsOf } from "../captions/types.ts";

export const algebraCaptions: CaptionsOf<AlgebraEvent> = {};
