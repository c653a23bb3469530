import type { PersistenceEvent } from "glasskey";
import type { CaptionsOf } from "../captions/types.ts";

export const persistenceCaptions: CaptionsOf<PersistenceEvent> = {};
