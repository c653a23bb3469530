import type { Topic } from "../topic.ts";

export const deadlines: Topic = { layouts: [] };
