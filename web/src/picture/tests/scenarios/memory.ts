// One key of each encoding, and commands that change what it costs.
const SMALL = "CONFIG SET zset-max-listpack-entries 4 list-max-listpack-size 4\n";

export const scenarios = {
  "an empty string": 'SET k ""',
  "an integer": "SET k 5\nINCR k",
  "a string that grows": `SET k 你好\nAPPEND k ${"长".repeat(40)}`,
  "a new deadline": "SET k hello\nEXPIRE k 60",
  "binary members": 'SADD "\\xff\\x00" 1 2\nSADD "\\xff\\x00" "\\x00\\x01"',
  "a conversion": `${SMALL}ZADD k 1 a 2 b 3 c 4 d\nZADD k 5 e`,
  "a conversion back": `${SMALL}RPUSH k a b c d e\nRPOP k 3`,
  "a huge hash": ".fill 2000 HSET k field:{i} {rand}\nHDEL k field:7",
  "a deletion": "RPUSH k a b\nDEL k",
};
