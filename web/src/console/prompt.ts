import type { Prompt } from "glasskey";
import { text } from "../text/index.ts";

/** What stands before the prompt's arrow, in redis-cli's notation. It is empty for a lone first client's usual state. */
export function promptText({ client, db, inMulti }: Prompt, hasCompany: boolean): string {
  const name = hasCompany || client > 1 ? text.clients.prompt(client) : "";
  return `${name}${db > 0 ? `[${db}]` : ""}${inMulti ? "(TX)" : ""}`;
}
