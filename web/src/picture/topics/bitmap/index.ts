import type { Topic } from "../topic.ts";

export const bitmap: Topic = { layouts: [] };
