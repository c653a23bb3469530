export const persistence = {
  aof: "AOF",
  fsync: "appendfsync",
  write: "Write a few",
  kill: "Kill the process",
  cutPower: "Cut the power",
  unsynced: (commands: number): string =>
    commands === 0 ? "Now: all on disk" : `Now: ${commands.toLocaleString("en-US")} not yet on disk`,
};
