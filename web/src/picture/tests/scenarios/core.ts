// Scripts whose last command shows one view doing one thing. The layout tests and the browser tests both play them.

export const SMALL =
  "CONFIG SET zset-max-listpack-entries 4 hash-max-listpack-entries 4 set-max-listpack-entries 4 set-max-intset-entries 4 list-max-listpack-size 4";
const FOUR = "ZADD board 120 ann 340 bo 410 cy 560 di";
const BOARD = `${SMALL}\n${FOUR}\nZADD board 610 eve 700 fay 820 gus 950 hal`;
const CROWD = ".fill 5000 ZADD board {i} player:{i}";
export const LONG = "a-very-long-name-".repeat(9);
/** Members that are hard to fit: long, Chinese, binary, empty, emoji and markup. */
export const AWKWARD = [
  LONG.slice(0, 60),
  "排行榜上的第一名玩家的名字",
  '"\\x00\\xff\\n\\x80"',
  '""',
  "👩‍🚀🎉",
  "<b>&amp;</b>",
];

const each = (words: string[], phrase: (word: string, nth: number) => string): string => words.map(phrase).join(" ");
const AWKWARD_SCORED = each(AWKWARD, (word, nth) => `${nth / 7} ${word}`);
const AWKWARD_PAIRS = each(AWKWARD, (word) => `${word} ${word}`);

export const CORE = {
  "skiplist rank": `${BOARD}\nZRANK board cy`,
  "skiplist reverse rank": `${BOARD}\nZREVRANK board bo`,
  "skiplist insert": `${BOARD}\nZADD board 600 ida`,
  "skiplist delete": `${BOARD}\nZREM board di`,
  "skiplist score in place": `${BOARD}\nZINCRBY board 5 cy`,
  "skiplist score moves": `${BOARD}\nZADD board 900 bo`,
  "skiplist range by rank": `${BOARD}\nZRANGE board 3 5`,
  "skiplist range by score": `${BOARD}\nZRANGE board (820 400 BYSCORE REV`,
  "skiplist range by lex": `${SMALL}\nZADD words 0 a 0 b 0 c 0 d 0 e 0 f\nZRANGE words [c (f BYLEX`,
  "skiplist range from the end": `${BOARD}\nZRANGE board 0 2 REV`,
  "skiplist short offset": `${BOARD}\nZRANGE board 300 +inf BYSCORE LIMIT 3 2`,
  "skiplist count": `${BOARD}\nZCOUNT board 400 800`,
  "skiplist range removal": `${BOARD}\nZREMRANGEBYRANK board 1 6`,
  "skiplist awkward": `${SMALL}\nZADD board ${AWKWARD_SCORED}\nZADD board 0.3 ${LONG}`,
  "large skiplist rank": `${CROWD}\nZRANK board player:1234`,
  "large skiplist insert": `${CROWD}\nZADD board 3210.5 newcomer`,
  "large skiplist count": `${CROWD}\nZCOUNT board 1000 4000`,
  "large skiplist offset": `${CROWD}\nZRANGE board 1000 +inf BYSCORE LIMIT 500 20`,
  "large skiplist at rest": `${CROWD}\nZCARD board`,
  "listpack created": "ZADD board 120 ann",
  "listpack insert": `${FOUR}\nZADD board 400 eve`,
  "listpack delete": `${FOUR}\nZREM board bo`,
  "listpack awkward": `HSET user ${AWKWARD_PAIRS}\nHSET user "" longer`,
  "listpack deadlines": "HSET user name ann city Oslo token x1\nHEXPIRE user 600 FIELDS 1 token",
  "large listpack": ".fill 500 HSET user field:{i} {i}\nHDEL user field:300",
  "listpack to skiplist": `${SMALL}\n${FOUR}\nZADD board 610 eve`,
  "large listpack to skiplist": ".fill 128 ZADD board {i} player:{i}\nZADD board 64.5 newcomer",
  "listpack to hashtable": `${SMALL}\nHSET user a 1 b 2 c 3 d 4\nHSET user e 5`,
  "large listpack to hashtable": ".fill 512 HSET user field:{i} {i}\nHSET user one more",
  "long value to hashtable": `HSET user name ann\nHSET user bio ${LONG}`,
  "dict rehash": `${SMALL}\nSADD tags a b c d e f g h\nSADD tags i j k`,
  "dict awkward": `${SMALL}\nHSET user ${AWKWARD_PAIRS}\nHEXPIRE user 600 FIELDS 1 ""`,
  "dict scan": `${SMALL}\nSADD tags a b c d e f g h\nSADD tags i\nSSCAN tags 0 COUNT 4`,
  "large dict": ".fill 4100 SADD tags tag:{i}\nSREM tags tag:77",
  "intset search": "SADD ids 3 9 14 27 31 48 52 66 70 85 99\nSADD ids 50",
  "intset widening": "SADD ids 3 9 14 27\nSADD ids 70000 -9223372036854775808",
  "large intset": ".fill 500 SADD ids {i}\nSREM ids 123",
  "intset asked for text": "SADD ids 3 9 14\nSISMEMBER ids ann",
  "large intset to hashtable": ".fill 512 SADD ids {i}\nSADD ids 9000",
  "intset to listpack": "SADD ids 3 9 14\nSADD ids ann",
  "intset to hashtable": `${SMALL}\nSADD ids 3 9 14 27\nSADD ids 31`,
  "listpack to quicklist": `${SMALL}\nRPUSH jobs a b c d\nRPUSH jobs e`,
  "quicklist to listpack": `${SMALL}\nRPUSH jobs a b c d e\nRPOP jobs 3`,
  "quicklist split": `${SMALL}\nRPUSH jobs a b c d e f g h i j k l\nLINSERT jobs AFTER f new`,
  "quicklist awkward": `${SMALL}\nRPUSH jobs ${AWKWARD.join(" ")}\nRPUSH jobs ${"x".repeat(9000)}`,
  "large quicklist": ".fill 20000 RPUSH jobs job:{i}\nLINDEX jobs 12345",
  "int string": "SET hits 41\nINCR hits",
  "embedded string": 'SET greeting "hi, 世界\\n"',
  "raw string": 'SET greeting hello\nAPPEND greeting ", world"',
  "large string": `SET ${LONG} ${LONG}\nSETRANGE ${LONG} 5000 ${AWKWARD[1]}`,
  "key deleted": `${FOUR}\nDEL board`,
} satisfies Record<string, string>;
