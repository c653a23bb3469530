import type { Scene } from "glasskey";
import { agree, count } from "../grammar.ts";
import { code, figure, member, number, result, say } from "../rich.ts";
import type { Captions } from "./types.ts";

/** Names the table, if there are two. */
const within = (table: number, { rows }: Scene): string =>
  rows.some((row) => row.id === "table1") ? ` of the ${table === 0 ? "old" : "new"} table` : "";

export const dictCaptions = {
  bucketSearched: ({ key, table, bucket, compared, found }, { scene }) => {
    const picked = say`${member(key)} hashes to bucket ${figure(bucket)}${within(table, scene)}`;
    if (!found) {
      return compared === 0 ? say`${picked}, which is empty.` : say`${picked}, but is not in its chain of ${compared}.`;
    }
    const place = compared === 1 ? "at once" : `after ${count(compared, "comparison")}`;
    const hasNodes = scene.rows.some((row) => row.id === "skiplist");
    return say`${picked}, where the dict finds ${hasNodes ? "its node" : "it"} ${place}.`;
  },
  elementAdded: ({ key, table, bucket, chain }, { scene }) =>
    chain > 1
      ? say`${member(key)} goes to the front of bucket ${figure(bucket)}${within(table, scene)}, making a chain of ${chain}.`
      : say`${member(key)} goes into the empty bucket ${figure(bucket)}${within(table, scene)}.`,
  elementUpdated: ({ key }) => say`${member(key)} is updated, and stays where it is in its bucket.`,
  elementRemoved: ({ key, bucket }) => say`${member(key)} is taken out of bucket ${figure(bucket)}.`,
  tableAllocated: ({ buckets }) => say`The empty dict gets a table of ${figure(count(buckets, "bucket"))}.`,
  rehashStarted: ({ used, from, to }, { noun }) =>
    say`With ${to > from ? "" : "only "}${count(used, noun)} in ${count(from, "bucket")}, the dict starts to ${to > from ? "grow" : "shrink"} into a second table of ${figure(to)}, one bucket at a time.`,
  bucketMoved: ({ bucket, elements, onDemand, left }, { noun }) => {
    const moves = say`its ${elements === 1 ? noun : count(elements, noun)} ${agree(elements, "moves", "move")} to the new table, leaving ${left === 0 ? "none" : number(left)} in the old`;
    return onDemand
      ? say`This lookup falls in old bucket ${figure(bucket)}, so ${moves}.`
      : say`The rehash cursor reaches old bucket ${figure(bucket)}, and ${moves}.`;
  },
  emptyBucketsSkipped: (event) =>
    say`The rehash cursor meets ${figure(count(event.count, "empty bucket"))} and stops there, to keep this command quick.`,
  rehashFinished: ({ buckets }) =>
    say`The old table is empty and is freed, which leaves the new one of ${result(count(buckets, "bucket"))}.`,
  bucketScanned: ({ bucket, elements, next }, { noun }) =>
    say`The scan visits bucket ${figure(bucket)}, ${elements === 0 ? "which is empty" : `takes ${count(elements, noun)}`}, and ${next === "0" ? say`is complete, with cursor ${code(next)}` : say`moves its cursor to ${code(next)}`}.`,
} satisfies Partial<Captions>;
