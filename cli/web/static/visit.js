// A visit to one table: the bar along the top, and below it the lobby or the game.

import { comingsAndGoings, offerSeat } from "./company.js";
import { button, el, fill, notify, set } from "./dom.js";
import { languageMenu } from "./languages.js";
import { Link } from "./link.js";
import { Lobby } from "./lobby.js";
import { forgetSeat, myTables, rememberSeat } from "./memory.js";
import { Menu } from "./menu.js";
import { Play } from "./play.js";
import { openRules } from "./rules.js";
import { listed, text } from "./words.js";

export class Visit {
  held = []; // The seats that the table stands still for.
  awaited = [];
  hasEnded = false;
  isIdle = false; // Whether the same round has been waited for so long that a bot may step in.
  nextGame = null; // Set while this page stays with a result, and the next game is on.

  constructor(page, table) {
    Object.assign(this, { page, table });
    this.bar = el("header.bar");
    this.stage = el("main.stage");
    this.offline = el("p.offline", { role: "alert", hidden: true }, text("Reconnecting…"));
    this.learning = el("p.learning", { hidden: true });
    fill(page, el(".visit", {}, this.bar, this.offline, this.learning, this.stage));
    const unlessBehind = (handle) => (message) => this.nextGame || handle(message);
    this.link = new Link(table, () => myTables()[table]?.token ?? "", {
      table: (message) => this.receive(message),
      company: unlessBehind((company) => this.meet(company)),
      change: unlessBehind((change) => this.change(change)),
      hold: unlessBehind((hold) => this.hearOfHold(hold)),
      hint: (hint) => this.scene.hints?.receive(hint),
      learning: ({ share }) => this.showLearning(share),
      dismissed: ({ reason }) => this.dismiss(reason),
      lost: () => set(this.offline, { hidden: false }),
    });
  }

  get waitedFor() {
    return this.held.length ? this.held : this.awaited;
  }

  // From the server

  /** Someone else's rematch takes no one's result away. */
  receive(about) {
    set(this.offline, { hidden: true });
    if (this.hasEnded && about.games > this.about.games && !this.isMovingOn) {
      this.nextGame = { startedBy: about.started_by };
      this.draw();
    } else {
      this.lay(about);
    }
  }

  lay(about) {
    const { game, company } = about;
    const stranger = !this.about && !company.you;
    if (about.games !== this.about?.games) this.menu?.dialog.close();
    Object.assign(this, { about, company, nextGame: null, isMovingOn: false });
    document.title = about.title;
    this.showLearning(null);
    this.follow(game ?? { awaited: [] });
    this.scene?.close();
    this.scene = game ? new Play(this) : new Lobby(this);
    this.drawBar();
    this.menu?.draw();
    if (game) this.goOn(game.round); // A page that has just come is past whatever was held.
    if (stranger && game && company.has_room) offerSeat(this);
  }

  change(change) {
    this.follow(change);
    this.scene.change(change);
    this.menu?.draw();
  }

  follow({ round, awaited, result, seconds_left, held = [] }) {
    Object.assign(this, { awaited, held, hasEnded: !!result });
    if (round !== this.clock?.round) this.timeIdleness();
    this.clock = { round, seconds_left, at: performance.now() };
  }

  timeIdleness() {
    this.isIdle = false;
    clearTimeout(this.idleTimer);
    const idle = () => {
      this.isIdle = true;
      this.draw();
    };
    this.idleTimer = setTimeout(idle, this.about.seconds_idle * 1000);
  }

  hearOfHold({ round, held = [], seconds_left }) {
    if (round !== this.clock.round) return;
    this.held = held;
    if (!held.length) {
      this.timeIdleness();
      this.clock = { round, seconds_left, at: performance.now() };
      this.scene.burnFuse(this.clock);
    }
    this.draw();
  }

  meet(company) {
    const news = this.about.game && comingsAndGoings(this.company, company);
    if (news) notify(news);
    this.company = company;
    this.draw();
  }

  dismiss(reason) {
    this.scene?.close();
    clearTimeout(this.idleTimer);
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    const home = el("a.button.primary", { href: "/" }, text("All games"));
    const why = el("p", { role: "alert" }, reason);
    fill(this.page, el("main.sheet", {}, el("h1", {}, text("Sorry")), why, home));
  }

  // Drawing

  draw() {
    this.scene.draw();
    this.menu?.draw();
    this.drawLatecomers();
  }

  drawBar() {
    const { about, stage } = this;
    const icon = el("img", { src: "/static/icon.svg", alt: "" });
    const variants = el("small", {}, listed(about.variant_labels));
    this.menuButton = set(
      button(el("i"), () => (this.menu = new Menu(this)), ".menu"),
      { "aria-label": text("Menu") },
    );
    fill(
      this.bar,
      el("a.logo", { href: "/", "aria-label": text("All games") }, icon),
      el("h1", {}, el("bdi", {}, about.title, variants)),
      about.game && button(text("Log"), () => stage.classList.toggle("with-log"), ".log-switch"),
      button(text("Rules"), () => openRules(this)),
      about.game ? this.menuButton : languageMenu(),
    );
    this.drawLatecomers();
  }

  /** The menu's button counts those who have come for the next game. */
  drawLatecomers() {
    const count = this.company.lineup.filter((one) => one > this.about.game?.people).length;
    set(this.menuButton, { "data-count": count > 0 && text("+{count}", { count }) });
  }

  /** The share that the server has learnt of a game that is new to it, or null once it is done. */
  showLearning(share) {
    const bar = el("progress", { value: share || null });
    fill(this.learning, el("label", {}, text("Learning this game"), bar));
    set(this.learning, { hidden: share === null });
  }

  // To the server

  /** Resolves to the answer, having told the player of a refusal. */
  async request(message) {
    const answer = await this.link.request(message);
    if (answer.verdict === "refused") notify(answer.reason);
    if (answer.verdict === "lost")
      notify(text("The connection was lost. Please look again once it is back."));
    return answer;
  }

  /** Resolves to what went wrong, if anything did. */
  async join(name) {
    const { token, reason } = await this.link.request({ type: "join", name });
    if (token) rememberSeat(this.table, token, this.about.title, name);
    return token ? "" : (reason ?? text("The server does not answer."));
  }

  async leave() {
    if ((await this.request({ type: "leave" })).verdict !== "done") return;
    forgetSeat(this.table);
    location.assign("/");
  }

  async start() {
    if (this.isMovingOn) return;
    const { games } = this.about;
    this.isMovingOn = true;
    const { verdict, reason } = await this.link.request({ type: "start" });
    // If two ask at once, both have what they wanted.
    if (verdict !== "done" && games === this.about.games)
      notify(reason ?? text("The server does not answer."));
    this.isMovingOn = false;
  }

  async goToNextGame() {
    this.isMovingOn = true;
    this.link.request({ type: "resume" });
    await this.request({ type: "look" });
    this.isMovingOn = false;
  }

  /** Says that this player has seen what the table was held for, up to that round. */
  goOn(round) {
    if (this.held.includes(this.about.game.seat)) this.link.request({ type: "go on", round });
  }
}
