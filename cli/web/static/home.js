// The first page: the games on offer, and the tables that this browser has a seat at.

import { ask, el, fill, notify, once, refill, theirs } from "./dom.js";
import { languageMenu } from "./languages.js";
import { myTables } from "./memory.js";
import { cardBack, pipDie, tokenFace } from "./pieces.js";
import { openSetup } from "./setup.js";
import { language, playerCount, text } from "./words.js";

const LOOK_AGAIN = 1500; // Milliseconds between looks at an author's file, at the least.

export function showHome(page) {
  new Home(page).watch();
}

class Home {
  constructor(page) {
    this.shelf = el("ul.shelf");
    this.faults = el("section.faults", { role: "alert" });
    this.setup = null; // The form for the author's own game.
    fill(
      page,
      el(
        "main.home",
        {},
        el("header", {}, el("h1", {}, text("What shall we play?")), languageMenu()),
        el(
          "p.lead",
          {},
          text("Pick a game, send your friends the link, and bots fill the other seats."),
        ),
        this.faults,
        recentTables(),
        this.shelf,
      ),
    );
  }

  /** With a file of the author's own on offer, the page follows it as it is edited. */
  async watch() {
    const began = performance.now();
    try {
      if (!this.games || !document.hidden) await this.show(await ask("/games"));
    } catch (error) {
      if (!this.games) notify(error.message);
    }
    // A file that is slow to read is read less often, since tables wait meanwhile.
    const pause = Math.max(LOOK_AGAIN, Math.min(5 * (performance.now() - began), 10000));
    if (this.games?.[0].key === "own") setTimeout(() => this.watch(), pause);
  }

  async show(games) {
    const [own, before] = [games[0], this.games?.[0]];
    this.games = games;
    const sound = games.filter((game) => !game.problems);
    refill(this.shelf, sound, () => sound.map((game) => this.box(game, games.indexOf(game))));
    if (own.key !== "own" || own.edition === before?.edition) return;
    fill(this.faults, own.problems && faults(own));
    const wasOpen = this.setup?.dialog.open;
    this.setup?.dialog.close();
    const isNews = (!before || before.problems) && !document.querySelector("dialog[open]");
    if (!own.problems && (wasOpen || isNews)) await this.open(own, this.setup?.entered);
  }

  async open(game, entered) {
    try {
      const setup = await openSetup(game, entered);
      if (game.key === "own") this.setup = setup;
    } catch (error) {
      notify(error.message);
    }
  }

  box(game, number) {
    const samples = {
      cards: () => [cardBack(), cardBack()],
      dice: () => [pipDie(1 + (number % 6)), pipDie(1 + ((number * 5 + 4) % 6))],
      tokens: () => [tokenFace(0)],
    };
    const lid = el(
      "span.lid",
      { "aria-hidden": "true", "--hue": (155 + number * 47) % 360 },
      game.families.map((family) => samples[family]()),
    );
    return el(
      "li",
      {},
      el(
        "button.box",
        { type: "button", onclick: once(() => this.open(game)) },
        lid,
        el("strong", { dir: "auto" }, game.title),
        el("span", { dir: "auto" }, game.summary),
        el("small", {}, playerCount(game)),
      ),
    );
  }
}

function faults({ title, problems }) {
  const fault = ({ place, message, rule }) =>
    el("li", {}, place && el("b", {}, place), el("p", {}, message), rule && el("code", {}, rule));
  return [
    el("h2", {}, text("{file} cannot be played yet", { file: title })),
    el("p.lead", {}, text("Mend it and save it. This page follows by itself.")),
    el("ul", { dir: "ltr", lang: "en" }, problems.map(fault)),
  ];
}

function recentTables() {
  const tables = Object.entries(myTables()).sort(([, one], [, other]) => other.at - one.at);
  const when = (at) =>
    new Date(at).toLocaleString(language.code === "en" ? [] : language.code, {
      dateStyle: "medium",
      timeStyle: "short",
    });
  const link = ([table, { title, at }]) =>
    el("a.button", { href: `/t/${table}` }, theirs(title), el("small", {}, when(at)));
  if (!tables.length) return null;
  const label = text("Your tables");
  return el("nav.recent", { "aria-label": label }, label, tables.slice(0, 4).map(link));
}
