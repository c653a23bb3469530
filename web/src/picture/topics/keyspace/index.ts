import type { Topic } from "../topic.ts";

export const keyspace: Topic = { layouts: [] };
