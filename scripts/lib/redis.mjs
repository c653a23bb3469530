// Finds the real Redis that transcripts are recorded from and the engine is compared with.
import { join } from "node:path";
import { CACHE, output, which } from "./process.mjs";

const VERSION = "8.8.0";

export const REDIS_MISSING = `Redis ${VERSION} is missing. Put its redis-server on PATH, or name it in REDIS_SERVER.`;

/** The program that REDIS_SERVER names, else one on PATH or in the cache. Any other version would reply differently. */
export function findRedis() {
  const cached = [`redis-${VERSION}`, "conda"].map((folder) => join(CACHE, folder, "bin", "redis-server"));
  const candidates = process.env.REDIS_SERVER ? [process.env.REDIS_SERVER] : [which("redis-server"), ...cached];
  return candidates.find((program) => program && output(program, ["--version"]).includes(` v=${VERSION} `));
}
