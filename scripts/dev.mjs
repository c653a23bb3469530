// npm run dev [-- Vite's options]: a quick build of the engine, then a server that reloads the page as web/ changes.
import { buildPackage } from "./lib/build.mjs";
import { installPackages, runPackage } from "./lib/npm.mjs";

installPackages();
buildPackage("dev");
runPackage("vite", "vite", process.argv.slice(2));
