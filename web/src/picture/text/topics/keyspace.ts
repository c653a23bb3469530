import type { KeyspaceEvent } from "glasskey";
import type { CaptionsOf } from "../captions/types.ts";

export const keyspaceCaptions: CaptionsOf<KeyspaceEvent> = {};
