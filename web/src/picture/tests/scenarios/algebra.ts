const SETS = "SADD fruit fig kiwi lime pear plum\nSADD green kiwi lime pea\nSADD sour lemon lime kiwi sloe\n";
const SCORES = "ZADD mon 3 ann 5 bo 1 cy\nZADD tue 2 ann 4 cy 6 di 0.1 eve\nSADD vip ann cy zed yul xi\n";
const HUGE = ".fill 3000 ZADD big {i} m{i}\n.fill 2000 ZADD half {rand} m{i}\nZADD few 1 m7 2 m2500 3 none\n";
const MANY = Array.from({ length: 9 }, (_, nth) => `SADD k${nth} a b ${nth < 8 ? "c" : "d"}\n`).join("");
const KEYS = "k0 k1 k2 k3 k4 k5 k6 k7 k8";

export const ALGEBRA = {
  intersection: `${SETS}SINTER fruit sour green`,
  count: `${SETS}SINTERCARD 2 fruit green LIMIT 1`,
  union: `${SETS}SUNIONSTORE all fruit green sour`,
  "difference by asking": `${SETS}SDIFF fruit green sour`,
  "difference by removing": ".fill 30 SADD a {i}\nSADD b 1\nSADD c 2 99\nSADD d 20\nSDIFFSTORE out a b c d",
  weights: `${SCORES}ZINTERSTORE both 3 vip tue mon WEIGHTS 10 2 0.5`,
  maximum: `${SCORES}ZUNION 2 mon tue AGGREGATE MAX WITHSCORES`,
  "a key twice": `${SCORES}ZINTER 2 mon mon AGGREGATE COUNT`,
  "a key less itself": `${SCORES}ZDIFFSTORE out 3 mon tue mon`,
  "a missing key": `${SETS}SINTER fruit none`,
  "only missing keys": "ZUNION 2 none nothing",
  "huge intersection": `${HUGE}ZINTER 2 big few`,
  "huge union": `${HUGE}ZUNIONSTORE out 3 big half few WEIGHTS 1 1e-7 inf`,
  "many keys": `${MANY}SINTER ${KEYS}`,
  "many keys walked": `${MANY}SUNION ${KEYS}`,
  "odd members": `ZADD 排行榜:今天的全部玩家 1.23456789012 张三 2 "\\x00\\xff" 3 ${"long".repeat(40)} 4 ""\nZADD b 1 张三 -inf ""\nZUNION 2 排行榜:今天的全部玩家 b`,
  "two in a transaction": `${SETS}MULTI\nSINTER fruit green\nSDIFF sour green\nEXEC`,
};
