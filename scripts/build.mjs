// npm run build [-- --dev]: writes pkg/ and web/dist/.
import { buildSite, profileFrom } from "./lib/build.mjs";
import { announce } from "./lib/process.mjs";

buildSite(profileFrom(process.argv));
announce("pkg/ and web/dist/ are up to date");
