// The address decides the page: the shelf of games, or one table.

import { showHome } from "./home.js";
import { Visit } from "./visit.js";

const page = document.getElementById("page");
const table = location.pathname.match(/^\/t\/([^/]+)/)?.[1];
if (table) new Visit(page, table);
else showHome(page);
