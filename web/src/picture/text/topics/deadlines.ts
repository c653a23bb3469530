import type { DeadlineEvent } from "glasskey";
import type { CaptionsOf } from "../captions/types.ts";

export const deadlinesCaptions: CaptionsOf<DeadlineEvent> = {};
