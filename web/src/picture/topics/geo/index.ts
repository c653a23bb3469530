import type { Topic } from "../topic.ts";

export const geo: Topic = { layouts: [] };
