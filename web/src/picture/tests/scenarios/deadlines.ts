const FIELDS = "HSET cart tea 2 rice 1 egg 6 jam 1\nHEXPIRE cart 600 FIELDS 1 rice\nHEXPIRE cart 90 FIELDS 1 jam";
export const PACKED = FIELDS;
export const TABLE = `CONFIG SET hash-max-listpack-entries 0\n${FIELDS}`;
const LAZY = "DEBUG SET-ACTIVE-EXPIRE 0\n.wait 100s\nHGET cart jam";
const AWKWARD = `HSETEX h PX 999999999999 FIELDS 3 温度 冷 "\\xff" 1 ${"x".repeat(60)} 1\nHPEXPIRE h 5 FIELDS 1 温度`;

export const SCENARIOS = {
  "first deadline": "HSET h a 1\nHEXPIRE h 5 FIELDS 1 a",
  listpackex: `${PACKED}\nHEXPIRE cart 300 FIELDS 1 tea`,
  hashtable: `${TABLE}\nHEXPIRE cart 300 FIELDS 1 tea`,
  "last deadline": `${TABLE}\nHPERSIST cart FIELDS 2 rice jam`,
  "listpackex, expired": `${PACKED}\n${LAZY}`,
  "hashtable, expired": `${TABLE}\n${LAZY}`,
  conversion: `${PACKED}\nHSET cart note ${"x".repeat(65)}`,
  "large listpackex": ".fill 100 HSET h f{i} v\n.fill 50 HEXPIRE h {i}0 FIELDS 1 f{i}\nHEXPIRE h 255 FIELDS 1 f99",
  huge: ".fill 1000 HSETEX h EX {i}0 FIELDS 1 f{i} v\nHEXPIRE h 5555 FIELDS 1 f7",
  "awkward listpackex": AWKWARD,
  "awkward hashtable": `CONFIG SET hash-max-listpack-entries 0\n${AWKWARD}`,
};
