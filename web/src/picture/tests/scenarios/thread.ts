// Scripts whose turns show the thread doing one thing. The layout tests and the browser tests both play them.
import { AWKWARD, LONG } from "./core.ts";

const eachClient = (first: number, last: number, command: string): string =>
  Array.from({ length: last - first + 1 }, (_, nth) => `.client ${first + nth}\n${command}`).join("\n");

export const THREAD = {
  empty: "HELP",
  "held up": ".fill 3000 SADD big m{i}\nSMEMBERS big\n.client 2\nGET a\n.client 3\nUNLINK big",
  "blocked and woken":
    "BLMOVE jobs done LEFT LEFT 0\nGET behind\n.client 2\nBLPOP done other 0\n.client 3\nRPUSH jobs mail",
  "waits that end badly":
    "BLPOP a 1\n.client 2\nBLPOP a 0\n.client 3\nBLPOP a 0\n.wait 2s\n.close 2\n.client 1\nCLIENT PAUSE 50\nPING\n.wait 1s",
  transactions: `WATCH k\nMULTI\nINCR k\n.client 2\nSET k 1\nMULTI\n.client 1\nEXEC\n.client 2\n${"INCR k\n".repeat(11)}EXEC`,
  script: `EVAL "for i = 1, 99 do redis.call('ZREMRANGEBYSCORE', 'z', 0, i) end" 0\n.client 2\nNOSUCH${LONG}`,
  "awkward names": [
    ...AWKWARD.flatMap((name, nth) => [`.client ${nth + 2}`, `${nth % 2 ? "SUBSCRIBE" : "BLPOP"} ${name} 0`]),
    `.client 1\nCLIENT SETNAME ${LONG}`,
    ...AWKWARD.map((name, nth) => `${nth % 2 ? "PUBLISH" : "RPUSH"} ${name} x`),
  ].join("\n"),
  "64 listeners": `${eachClient(2, 64, "SUBSCRIBE news")}\n.client 1\nPUBLISH news a\n.fill 50 PUBLISH news {i}`,
  "64 held up": `.fill 3000 SET k{i} v\nKEYS *\n${eachClient(2, 64, "GET k1")}`,
};
