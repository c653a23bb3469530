import type { Topic } from "../topic.ts";

export const algebra: Topic = { layouts: [] };
