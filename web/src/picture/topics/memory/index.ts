import type { Topic } from "../topic.ts";

export const memory: Topic = { layouts: [] };
