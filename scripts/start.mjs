// npm start [-- --dev]: builds what is missing or stale, then serves the site on loopback.
import { join } from "node:path";
import { buildSite, profileFrom } from "./lib/build.mjs";
import { announce, ROOT } from "./lib/process.mjs";

buildSite(profileFrom(process.argv));

// Not at the top: on a fresh clone, Vite was only installed a moment ago.
const { preview } = await import("vite");
const server = await preview({ configFile: join(ROOT, "vite.config.ts") });
announce(`Glasskey is running at ${server.resolvedUrls?.local[0]} (Ctrl+C stops it)`);
