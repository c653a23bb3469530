import type { Topic } from "../topic.ts";

export const thread: Topic = { layouts: [] };
