// Scripts whose last command shows a HyperLogLog doing one thing.
import { AWKWARD, LONG } from "./core.ts";

const THREE = "PFADD visits ann bo cy";
const DENSE = ".fill 5000 PFADD visits u{i}";
const TWO = `${THREE}\nPFADD sales cy di eve`;

export const HYPERLOGLOG = {
  "hll empty": "PFADD visits",
  "hll first": "PFADD visits ann",
  "hll split": `${THREE}\nPFADD visits di bo`,
  "hll awkward": `PFADD ${LONG} ${AWKWARD.join(" ")}`,
  "hll long sparse": ".fill 300 PFADD visits u{i}\nPFADD visits ann bo",
  "hll turns dense": `CONFIG SET hll-sparse-max-bytes 28\n${THREE}\nPFADD visits di eve`,
  "hll dense": `${DENSE}\nPFADD visits ann u7`,
  "hll at rest": DENSE,
  "hll count": `${THREE}\nPFCOUNT visits`,
  "hll cached": `${THREE}\nPFCOUNT visits\nPFCOUNT visits`,
  "hll union": `${TWO}\nPFCOUNT visits sales nobody`,
  "hll merge": `${TWO}\n.fill 200 PFADD 访客 u{i}\nPFMERGE all visits sales 访客 ${LONG} a b c`,
  "hll as a string": `${THREE}\nGETRANGE visits 0 3`,
  "hll set": 'SET visits "HYLL\\x01\\x00\\x00\\x00\\x00\\x00\\x00\\x00\\x00\\x00\\x00\\x00\\x7f\\xff"',
  "hll huge cache": `${THREE}\nSETRANGE visits 8 zzzzzzzz\nPFCOUNT visits`,
  "hll spoilt": `${THREE}\nAPPEND visits oops`,
  "hll no longer one": `${THREE}\nSETRANGE visits 0 X`,
};
