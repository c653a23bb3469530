import type { Entry, Interruption } from "glasskey";

/** Older items leave the page, which keeps it quick. */
const MAX_ITEMS = 400;

/** The page's own report that the engine was replaced, where no command is to blame. */
export interface Crash {
  id: symbol;
  crash: Interruption;
}

export type Item = Entry | Crash;

/** Adds news to the transcript. An entry that is already there, because it was waiting, is replaced in its place. */
export function merge(items: Item[], news: Item[]): Item[] {
  if (news.length === 0) return items;
  const byId = new Map(items.map((item) => [item.id, item]));
  for (const item of news) {
    const kind = "outcome" in item && item.outcome.kind;
    if (kind === "cleared") byId.clear();
    else if (kind === "withdrawn") byId.delete(item.id);
    else byId.set(item.id, item);
  }
  return [...byId.values()].slice(-MAX_ITEMS);
}

/** Whether it came to a client by itself, and not in answer to what was just typed. */
export const isArrival = (item: Item): boolean =>
  "outcome" in item && (["received", "disconnected"].includes(item.outcome.kind) || item.remark?.kind === "late");

/** Whether the last item is a command with a reply of one line and nothing more. */
export function endsBriefly(items: Item[]): boolean {
  const last = items.at(-1);
  if (!last || "crash" in last) return !last;
  const { outcome, batch, remark, served, evicted, thumbnails } = last;
  if (outcome.kind !== "replied" || batch || remark || served.length > 0 || evicted > 0) return false;
  const { lines } = outcome.reply;
  const converts = thumbnails.some(({ conversions }) => conversions.length > 0);
  return lines.length === 1 && lines[0]?.[0]?.role !== "error" && !converts;
}

/** Whether a click on it travels to its step. Help is there to be read, and has links of its own. */
export const isDestination = (item: Item): boolean =>
  "outcome" in item && item.command.words.length > 0 && item.outcome.kind !== "help" && !isArrival(item);
