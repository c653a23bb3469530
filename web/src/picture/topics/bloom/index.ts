import type { Topic } from "../topic.ts";

export const bloom: Topic = { layouts: [] };
