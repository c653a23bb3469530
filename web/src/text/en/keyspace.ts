import type { Aim } from "glasskey";

export const keyspace = {
  aims: {
    startScan: "Start a SCAN",
    nextScan: "Next SCAN",
    addKey: "Add a key",
    grow: "Pause and grow the table",
    scanDuringRehash: "SCAN during a rehash",
    countdowns: "Start countdowns",
    lazyDelete: "Lazy delete",
    manyExpire: "Many expire at once",
    fewExpire: "A few expire",
    resumeCycle: "Turn the cycle back on",
    fillMemory: "Fill memory (may evict your keys)",
    writeMore: "Write 1,000 bytes more",
    refuse: "Refuse a write",
    liftLimit: "Lift the limit",
  } satisfies Record<Aim, string>,
  policy: "Eviction policy",
  missed: "Watch the latest tick",
};
