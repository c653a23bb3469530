import type { Topic } from "../topic.ts";

export const persistence: Topic = { layouts: [] };
