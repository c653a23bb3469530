import type { ThreadAim } from "glasskey";

export const thread = {
  tryIt: "Try",
  demos: {
    liftLimit: "Lift maxmemory, to make room for the other demos",
    slow: "A slow command",
    unlink: "DEL or UNLINK",
    block: "Block and wake",
    transaction: "A transaction",
    script: "A script",
    publish: "Pub/sub",
  } satisfies Record<ThreadAim, string>,
  tooBusy: "Too few clients are free",
};
