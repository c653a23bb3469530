export const ORDERS = "CONFIG SET stream-node-max-entries 4\n.fill 10 XADD orders {i}00 cups {i}";
export const READ = `${ORDERS}\nXGROUP CREATE orders workers 0\nXREADGROUP GROUP workers amy COUNT 3 STREAMS orders >`;
export const HUGE = ".fill 3000 XADD log {i}000 reading {i}\nXGROUP CREATE log workers 0";
const LONG = "x".repeat(200);
export const AWKWARD = [
  "CONFIG SET stream-node-max-entries 2",
  `XADD 日志 * 温度 二十三度 "" "\\xff\\x00" ${LONG} ${LONG} d 4`,
  "XADD 日志 * 温度 冷",
  `XADD 日志 18446744073709551615-18446744073709551614 ${LONG} ${LONG}`,
  `XGROUP CREATE 日志 ${LONG} 0`,
  "XGROUP CREATE 日志 工人 0",
  'XREADGROUP GROUP 工人 "\\xfe" STREAMS 日志 >',
].join("\n");
/** IDs that part ways at every byte of the time. */
const DEEP = [0, 1, 2, 3, 4, 5, 6, 7].map((byte) => `XADD s ${256n ** BigInt(byte)} a 1`).join("\n");

export const SCENARIOS = {
  empty: "XGROUP CREATE s g $ MKSTREAM",
  "first entry": "XADD s * a 1",
  append: `${ORDERS}\nXADD orders * tea 1 milk 2`,
  "new node": `${ORDERS}\n.fill 2 XADD orders * cups 1\nXADD orders * cups 1`,
  range: `${ORDERS}\nXDEL orders 800\nXRANGE orders 700 + COUNT 3`,
  "reverse range": `${ORDERS}\nXREVRANGE orders 650 -`,
  "reverse from the end": `${ORDERS}\nXREVRANGE orders + - COUNT 1`,
  "nothing new": `${ORDERS}\nXREAD STREAMS orders $`,
  delete: `${READ}\nXDEL orders 200 900 1000 7`,
  "exact trim": `${READ}\nXTRIM orders MAXLEN 4`,
  "approximate trim": `${ORDERS}\nXTRIM orders MAXLEN ~ 4`,
  "wound back": "XADD s 1 a 1\nXADD s 2 a 1\nXADD s 3 a 1\nXTRIM s MAXLEN 0 ACKED\nXSETID s 1\nXADD s 2 a 1",
  deliver: READ,
  acknowledge: `${READ}\nXACK orders workers 200 900`,
  claim: `${READ}\nXDEL orders 100\n.wait 30s\nXREADGROUP GROUP workers cy COUNT 1 STREAMS orders >\nXAUTOCLAIM orders workers ben 10000 0`,
  release: `${READ}\nXNACK orders workers FATAL IDS 1 200`,
  "delete with references": `${READ}\nMULTI\nXDELEX orders ACKED IDS 1 200\nXDELEX orders DELREF IDS 1 200\nEXEC`,
  "many groups": `${READ}\n.fill 7 XGROUP CREATE orders g{i} {i}00\nXREADGROUP GROUP workers amy STREAMS orders 0`,
  "group upkeep": `${READ}\nMULTI\nXPENDING orders workers\nXLEN orders\nXGROUP SETID orders workers $\nXGROUP DELCONSUMER orders workers amy\nXGROUP DESTROY orders workers\nEXEC`,
  huge: `${HUGE}\nXREADGROUP GROUP workers amy COUNT 1550 STREAMS log >`,
  deep: `CONFIG SET stream-node-max-entries 1\n${DEEP}\nXRANGE s 256 65536`,
  awkward: AWKWARD,
};
