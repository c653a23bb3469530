// Scripts whose last command shows a string's bits, or its header and room.
import { AWKWARD, LONG } from "./core.ts";

const DAYS = 'SET mon "\\xf0\\x3c\\x81"\nSET tue "\\xcc\\x0f"\nSET wed "\\xaa"';
const CROWD = ".fill 300 SETBIT seen {rand} 1";
const OPERATIONS = ["AND", "OR", "XOR", "DIFF", "DIFF1", "ANDOR", "ONE"];

export const BITMAP = {
  "first bit": "SETBIT seen 7 1",
  "bit that lengthens": "SETBIT seen 7 1\nSETBIT seen 100 1",
  "bit of an int": "SET n 42\nSETBIT n 6 1",
  "bit past the end": "SET n 42\nGETBIT n 4000000000",
  "bit in Chinese text": `SET ${AWKWARD[1]} ${AWKWARD[1]}\nSETBIT ${AWKWARD[1]} 17 1`,
  "empty bitmap": 'SET seen ""\nBITCOUNT seen',
  "sparse bitmap": "SETBIT seen 3 1\nSETBIT seen 400000 1\nSETBIT seen 999999 1",
  "crowded bitmap": `${CROWD}\nBITCOUNT seen 5000 -5000`,
  "bitmap at rest": CROWD,
  "count of bytes": "SET word foobar\nBITCOUNT word 1 2",
  "count of long text": `SET word ${LONG}\nBITCOUNT word 5 700 BIT`,
  "first zero": 'SET full "\\xff\\xf0\\x00"\nBITPOS full 0',
  "zero past the end": 'SET full "\\xff\\xff"\nBITPOS full 0 1',
  "no one": "SETBIT none 900 0\nBITPOS none 1",
  "fields that overflow":
    "BITFIELD f SET u8 4 250 INCRBY u8 4 10 OVERFLOW SAT INCRBY i5 27 -100 OVERFLOW FAIL SET u2 #0 4 GET i64 70",
  "widest field": "BITFIELD f SET i64 61 -9223372036854775808 INCRBY i64 61 -1",
  "bitmap replaced": `SET k ${LONG}\nEVAL "redis.call('GETBIT','k',500) redis.call('SET','k','a') redis.call('SETBIT','k',9,1)" 0`,
  ...Object.fromEntries(OPERATIONS.map((name) => [`BITOP ${name}`, `${DAYS}\nBITOP ${name} out mon tue wed`])),
  "BITOP NOT": `${DAYS}\nBITOP NOT out mon`,
  "BITOP of nothing": "BITOP OR out a b",
  "BITOP of many": `${DAYS}\nSETBIT far 90000 1\nBITOP OR ${LONG} far ${AWKWARD.slice(0, 3).join(" ")} mon tue wed mon`,
  "append that grows": 'SET greeting hello\nAPPEND greeting ", world"',
  "append that fits": "SET greeting hello\nAPPEND greeting ,\nAPPEND greeting 世界",
  "append to a wider header": `SET text ${LONG}\nAPPEND text ${LONG}`,
  "write far away": "SET text 7\nSETRANGE text 2000000 end",
  "empty string": 'SET text ""',
} satisfies Record<string, string>;
