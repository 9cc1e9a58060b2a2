// A visit to one table: the bar along the top, and below it the lobby or the game.

import { button, el, fill, notify, openDialog, set, theirs } from "./dom.js";
import { Link } from "./link.js";
import { invitation, joinForm, Lobby } from "./lobby.js";
import { myTables, rememberSeat } from "./memory.js";
import { Play } from "./play.js";
import { openRules } from "./rules.js";
import { titled } from "./words.js";

export class Visit {
  constructor(page, table) {
    Object.assign(this, { page, table });
    this.bar = el("header.bar");
    this.stage = el("main.stage");
    this.offline = el("p.offline", { role: "alert", hidden: true }, "Reconnecting…");
    this.learning = el("p.learning", { hidden: true });
    fill(page, el(".visit", {}, this.bar, this.offline, this.learning, this.stage));
    this.link = new Link(table, () => myTables()[table]?.token ?? "", {
      table: (message) => this.lay(message),
      company: (company) => this.meet(company),
      change: (change) => this.scene.change(change),
      hint: (hint) => this.scene.hints?.receive(hint),
      learning: ({ share }) => this.showLearning(share),
      dismissed: ({ reason }) => this.dismiss(reason),
      lost: () => set(this.offline, { hidden: false }),
    });
  }

  lay(about) {
    const stranger = !this.about && !about.company.you;
    Object.assign(this, { about, company: about.company });
    document.title = about.title;
    set(this.offline, { hidden: true });
    this.showLearning(null);
    fill(
      this.bar,
      el(
        "a.logo",
        { href: "/", "aria-label": "All games" },
        el("img", { src: "/static/icon.svg", alt: "" }),
      ),
      el(
        "h1",
        {},
        theirs(about.title),
        el("small", {}, theirs(about.variants.map(titled).join(", "))),
      ),
      about.game && button("Log", () => this.stage.classList.toggle("with-log"), ".log-switch"),
      about.game && button("Invite", () => openDialog("Invite a friend", invitation(this))),
      button("Rules", () => openRules(this.table)),
    );
    this.scene?.close();
    this.scene = about.game ? new Play(this) : new Lobby(this);
    if (stranger && about.game && this.hasRoom) this.offerSeat();
  }

  /** The share that the server has learnt of a game that is new to it, or null once it is done. */
  showLearning(share) {
    const bar = el("progress", { value: share || null });
    fill(this.learning, el("label", {}, "Learning this game", bar));
    set(this.learning, { hidden: share === null });
  }

  meet(company) {
    this.company = company;
    this.scene.draw();
  }

  get hasRoom() {
    return this.company.people.length < this.about.max_players;
  }

  offerSeat() {
    const dialog = openDialog(
      "Join the next game",
      el("p.lead", {}, "This one has begun. You can watch it, and have a seat in the rematch."),
      joinForm(this, () => dialog.close()),
    );
  }

  dismiss(reason) {
    this.scene?.close();
    const home = el("a.button.primary", { href: "/" }, "All games");
    fill(
      this.page,
      el("main.sheet", {}, el("h1", {}, "Sorry"), el("p", { role: "alert" }, reason), home),
    );
  }

  /** Resolves to the answer, having told the player of a refusal. */
  async request(message) {
    const answer = await this.link.request(message);
    if (answer.verdict === "refused") notify(answer.reason);
    if (answer.verdict === "lost")
      notify("The connection was lost. Please look again once it is back.");
    return answer;
  }

  /** Resolves to what went wrong, if anything did. */
  async join(name) {
    const { token, reason } = await this.link.request({ type: "join", name });
    if (token) rememberSeat(this.table, token, this.about.title, name);
    return token ? "" : (reason ?? "The server does not answer.");
  }
}
