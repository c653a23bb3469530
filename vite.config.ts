import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const path = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));

export default defineConfig({
  root: path("web"),
  cacheDir: path("node_modules/.vite"),
  // Relative addresses let the site be served from any folder.
  base: "./",
  resolve: { alias: { glasskey: path("pkg/glasskey.js") } },
  worker: { format: "es" },
  build: { target: "es2022" },
  server: { host: "127.0.0.1", fs: { allow: [path("web"), path("pkg"), path("node_modules")] } },
  preview: { host: "127.0.0.1" },
  test: { include: ["src/**/*.test.ts"] },
});
