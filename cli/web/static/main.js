// The address decides the page: the shelf of games, or one table.

import { loadLanguage } from "./languages.js";
import { guardDoubleTaps } from "./taps.js";

const page = document.getElementById("page");
const table = location.pathname.match(/^\/t\/([^/]+)/)?.[1];
guardDoubleTaps();
// The pages load after the catalogue, since some of their words are looked up as they load.
await loadLanguage();
if (table) new (await import("./visit.js")).Visit(page, table);
else (await import("./home.js")).showHome(page);
