import type { Prompt } from "glasskey";
import { text } from "../text/index.ts";

/** What stands before the prompt's arrow, in redis-cli's notation. It is empty for the first client's usual state. */
export function promptText({ client, db, inMulti }: Prompt): string {
  return `${client > 1 ? text.console.client(client) : ""}${db > 0 ? `[${db}]` : ""}${inMulti ? "(TX)" : ""}`;
}
