import type { Topic } from "../topic.ts";

export const eviction: Topic = { layouts: [] };
