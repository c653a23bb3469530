// Scripts whose last command shows a Bloom filter.
import { AWKWARD, LONG } from "./core.ts";

const HALF = ".fill 60 BF.ADD seen user:{i}";
const TINY = "BF.RESERVE seen 0.1 2\nBF.MADD seen a b";

export const BLOOM = {
  "empty filter": "BF.RESERVE seen 0.01 100",
  "first item": "BF.ADD seen ann",
  "filter at rest": HALF,
  "item added": `${HALF}\nBF.ADD seen ann`,
  "item present": `${HALF}\nBF.EXISTS seen user:7`,
  "item absent": `${HALF}\nBF.EXISTS seen bo`,
  "filter scales": `${TINY}\nBF.ADD seen c`,
  "item in an old layer": ".fill 600 BF.ADD seen user:{i}\nBF.EXISTS seen user:7",
  "many layers": "BF.RESERVE seen 0.01 1 EXPANSION 1\n.fill 9 BF.ADD seen {i}\nBF.EXISTS seen 1",
  "full filter": "BF.RESERVE seen 0.1 1 NONSCALING\nBF.MADD seen a b",
  "huge filter": "BF.RESERVE seen 0.001 1000000\n.fill 500 BF.ADD seen {i}\nBF.ADD seen ann",
  "strict filter": "BF.RESERVE seen 1e-9 10\nBF.ADD seen ann",
  "awkward items": `BF.RESERVE ${LONG} 0.2 10\nBF.MADD ${LONG} ${AWKWARD.join(" ")}`,
} satisfies Record<string, string>;
