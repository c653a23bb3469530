// npm run format: applies rustfmt and Biome's safe fixes.
import { installPackages, runPackage } from "./lib/npm.mjs";
import { run } from "./lib/process.mjs";
import { setUpLinters } from "./lib/rust.mjs";

installPackages();
setUpLinters();
run("cargo", ["fmt", "--all"]);
runPackage("@biomejs/biome", "biome", ["check", "--write"]);
