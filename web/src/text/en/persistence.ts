export const persistence = {
  aof: "AOF",
  fsync: "appendfsync",
  write: "Write a few",
  kill: "Kill the process",
  cutPower: "Cut the power",
  cutMidWrite: "Cut it while writing",
  unsynced: (commands: number): string =>
    commands === 0 ? "All on disk" : `${commands.toLocaleString("en-US")} in the cache`,
};
