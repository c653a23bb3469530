export const thread = {
  tryIt: "Try",
  demos: {
    slow: "A slow command",
    unlink: "DEL or UNLINK",
    block: "Block and wake",
    transaction: "A transaction",
    script: "A script",
    publish: "Pub/sub",
  },
  tooBusy: "Too few clients are free",
};
