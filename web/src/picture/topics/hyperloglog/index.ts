import type { Topic } from "../topic.ts";

export const hyperloglog: Topic = { layouts: [] };
