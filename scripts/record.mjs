// npm run record [-- NAME...]: rewrites the replies in tests/transcripts/, or in the files named, from real Redis.
import { fail, run } from "./lib/process.mjs";
import { findRedis, REDIS_MISSING } from "./lib/redis.mjs";
import { setUpRust } from "./lib/rust.mjs";

setUpRust();
const env = { REDIS_SERVER: findRedis() ?? fail(REDIS_MISSING) };
run("cargo", ["run", "--quiet", "-p", "glasskey-tests", "--bin", "record", "--", ...process.argv.slice(2)], env);
