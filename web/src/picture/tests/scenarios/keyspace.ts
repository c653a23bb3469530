// Scripts whose last line sets the keyspace dict, expiry or eviction to work.
import { AWKWARD } from "./core.ts";

const awkward = (options: string): string => AWKWARD.map((name) => `SET ${name} v ${options}`).join("\n");

export const KEYSPACE = {
  "the first key": "SET a v",
  "a scan of nothing": "SCAN 0",
  "the key that starts a rehash": ".fill 9 SET k:{i} v",
  "a scan during growth": ".fill 9 SET k:{i} v\nSCAN 2 COUNT 3",
  "a scan while the table shrinks": ".fill 130 SET k:{i} v\n.wait 1s\n.fill 98 DEL k:{i}\nSCAN 0 COUNT 2",
  "a scan of awkward keys": `${awkward("")}\nSCAN 0`,
  "a scan of a huge table": ".fill 4100 SET k:{i} v\nSCAN 18446744073709551614 COUNT 2",
  "a tick that ends a rehash": ".fill 9 SET k:{i} v\n.wait 1s",
  "all keys": `${awkward("")}\nKEYS *`,
  "a random key": ".fill 70 SET k:{i} v\nRANDOMKEY",
  "a flush": "SET a v\nSCAN 0\nFLUSHALL",
};

export const EXPIRY = {
  "a lazy delete of the only key": "DEBUG SET-ACTIVE-EXPIRE 0\nSET a v EX 1\n.wait 2s\nGET a",
  "a lazy delete among very many": "DEBUG SET-ACTIVE-EXPIRE 0\n.fill 2000 SET k:{i} v EX {i}\n.wait 9s\nGET k:1",
  "a cycle of several rounds": ".fill 12 SET long:{i} v EX 60\n.fill 36 SET t:{i} v EX 1\n.wait 2s",
  "a cycle among awkward keys": `${awkward("EX 99999999")}\nSET t v EX 1\n.wait 2s`,
};

const CROWD = ".fill 12 SET c:{i} v EX {i}00\n.wait 3s\n.fill 5 GET c:{i}";
const evicting = (policy: string, keys = CROWD, limit = 711_500): string =>
  `CONFIG SET maxmemory-policy ${policy}\n${keys}\nCONFIG SET maxmemory ${limit}\nSET new v`;

export const EVICTION = {
  "by recency": evicting("allkeys-lru"),
  "by frequency": evicting("volatile-lfu"),
  "by modification": evicting("allkeys-lrm"),
  "by deadline": evicting("volatile-ttl"),
  "at random": evicting("allkeys-random"),
  "a refusal": evicting("noeviction"),
  "a limit below an empty server": evicting("allkeys-lru", "SET a v", 1),
  "awkward keys in two databases": evicting("volatile-ttl", `SET a v EX 99\nSELECT 12\n${awkward("EX 7000")}`, 711_100),
  "among very many": evicting(
    "allkeys-lru",
    ".fill 2000 SET k:{i} v\n.wait 1s\nCONFIG SET maxmemory 800000\nPING",
    799_800,
  ),
  "a new limit": `${CROWD}\nCONFIG SET maxmemory-policy allkeys-lru maxmemory 711500\n.wait 1s`,
};
