// Large structures to explore: the script that makes each, the row to move along, and a name in it.
import { AWKWARD, SMALL } from "./core.ts";

const pairs = (phrase: (word: string) => string): string => AWKWARD.map(phrase).join(" ");

export const LARGE: Record<string, [script: string, row: string, name?: string]> = {
  skiplist: [".fill 3000 ZADD k {i} player:{i}\nZCARD k", "skiplist", "player:1500"],
  "skiplist of awkward members": [
    `${SMALL}\n.fill 60 ZADD k {i} m{i}\nZADD k ${pairs((word) => `30 ${word}`)}`,
    "skiplist",
    '"\\x00\\xff\\n\\x80"',
  ],
  "sorted set's dict": [".fill 200 ZADD k {i} player:{i}\nZCARD k", "table0"],
  "sorted set's listpack": [".fill 100 ZADD k {i} player:{i}\nZCARD k", "listpack", "player:50"],
  hash: [`.fill 700 HSET k field:{i} {i}\nHSET k ${pairs((word) => `${word} ${word}`)}`, "table0", AWKWARD[1]],
  intset: [".fill 500 SADD k {i}\nSCARD k", "intset", "250"],
  quicklist: [`${SMALL}\n.fill 400 RPUSH k item:{i}\nLLEN k`, "quicklist", "item:200"],
  string: ["SETRANGE k 5000 排行榜", "text"],
  bitmap: ["SETBIT k 4000000 1", "text"],
  stream: [".fill 500 XADD k {i}-1 n {i}\nXLEN k", "streamEntries", "250-1"],
  "Bloom filter": ["BF.RESERVE k 0.01 5000\nBF.ADD k x", "bloomWords"],
  "Bloom filter of two layers": ["BF.RESERVE k 0.01 500\n.fill 600 BF.ADD k x{i}\nBF.ADD k y", "bloomWords"],
  HyperLogLog: [".fill 200 PFADD k user:{i}\nPFCOUNT k", "hllOpcodes"],
};
