import type { Topic } from "../topic.ts";

export const expiry: Topic = { layouts: [] };
