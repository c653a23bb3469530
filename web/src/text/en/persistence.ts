export const persistence = {
  aof: "AOF",
  fsync: "appendfsync",
  write: "Write a few",
  logAndWrite: "Log a few writes",
  kill: "Kill the process",
  cutPower: "Cut the power",
  cutMidWrite: "Cut mid-write",
  unsynced: (commands: number): string =>
    commands === 0 ? "All synced" : `${commands.toLocaleString("en-US")} unsynced`,
};
