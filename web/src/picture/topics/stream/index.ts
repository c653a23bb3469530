import type { Topic } from "../topic.ts";

export const stream: Topic = { layouts: [] };
