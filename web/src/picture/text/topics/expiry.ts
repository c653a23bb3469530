import type { ExpiryEvent } from "glasskey";
import type { CaptionsOf } from "../captions/types.ts";

export const expiryCaptions: CaptionsOf<ExpiryEvent> = {};
