// The first page: the games on offer, and the tables that this browser has a seat at.

import { ask, el, fill, notify, theirs } from "./dom.js";
import { myTables } from "./memory.js";
import { cardBack, pipDie, tokenFace } from "./pieces.js";
import { openSetup } from "./setup.js";
import { playerCount } from "./words.js";

export async function showHome(page) {
  const shelf = el("ul.shelf");
  fill(
    page,
    el(
      "main.home",
      {},
      el("h1", {}, "What shall we play?"),
      el("p.lead", {}, "Pick a game, send your friends the link, and bots fill the other seats."),
      recentTables(),
      shelf,
    ),
  );
  try {
    const games = await ask("/games");
    fill(shelf, games.map(box));
    if (games[0].key === "own") await openSetup(games[0]);
  } catch (error) {
    notify(error.message);
  }
}

function box(game, number) {
  const samples = {
    cards: () => [cardBack(), cardBack()],
    dice: () => [pipDie(1 + (number % 6)), pipDie(1 + ((number * 5 + 4) % 6))],
    tokens: () => [tokenFace(0)],
  };
  const lid = el("span.lid", { "aria-hidden": "true", "--hue": (155 + number * 47) % 360 });
  const onclick = () => openSetup(game).catch((error) => notify(error.message));
  return el(
    "li",
    {},
    el(
      "button.box",
      { type: "button", onclick },
      fill(
        lid,
        game.families.map((family) => samples[family]()),
      ),
      el("strong", {}, theirs(game.title)),
      el("span", {}, theirs(game.summary)),
      el("small", {}, playerCount(game)),
    ),
  );
}

function recentTables() {
  const tables = Object.entries(myTables()).sort(([, one], [, other]) => other.at - one.at);
  const when = (at) => new Date(at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const link = ([table, { title, at }]) =>
    el("a.button", { href: `/t/${table}` }, theirs(title), el("small", {}, when(at)));
  if (!tables.length) return null;
  return el("nav.recent", { "aria-label": "Your tables" }, "Back to", tables.slice(0, 4).map(link));
}
