// One game on the page. Changes from the server are shown in order, and taps go back to it.

import { Board } from "./board.js";
import { Chooser } from "./chooser.js";
import { openTexts, reading } from "./closer.js";
import { rematch, standIn } from "./company.js";
import { buttons, choices, hint } from "./controls.js";
import { directionOf } from "./direction.js";
import { arrange, button, el, fill, notify, refill, set } from "./dom.js";
import { Fit } from "./fit.js";
import { Hints } from "./hints.js";
import { keepFocus } from "./keys.js";
import { Look } from "./look.js";
import { News } from "./news.js";
import { Pace } from "./pace.js";
import { endTexts } from "./pieces.js";
import { Position } from "./position.js";
import { keepRace, keptRace } from "./race.js";
import { resultPanel } from "./result.js";
import { Scenes } from "./scenes.js";
import { watchLateTaps } from "./taps.js";
import { joined, plural, text } from "./words.js";

const VERDICTS = { right: text("Right!"), wrong: text("Wrong!"), "too late": text("Too late!") };

export class Play {
  constructor(visit) {
    const { game, look } = visit.about;
    Object.assign(this, { visit, game, look: new Look(look, game.players) });
    const draw = () => this.draw();
    this.position = new Position(this.look, game);
    this.board = new Board(this.position);
    this.late = watchLateTaps(this.board.node);
    this.news = new News(game.seat);
    this.scenes = new Scenes(this.position, this.board, draw);
    this.pace = new Pace(this);
    this.chooser = new Chooser(this.look, {
      move: (move, picks) => this.send({ type: "move", move, picks }),
      roll: () => this.send({ type: "roll" }),
      refuse: (reason) => this.news.warn(reason),
      change: draw,
    });
    this.hints = visit.about.hints ? new Hints(this) : null;
    this.fuse = el(".fuse", { "aria-hidden": "true" });
    this.prompt = el("p.prompt", { role: "status" });
    this.reading = el("p.reading", { onclick: () => draw((this.chooser.reading = null)) });
    this.actions = el(".actions");
    this.controls = el(".controls");
    this.node = el(".play", {}, this.board.node, this.controls, this.news.log);
    fill(visit.stage, this.node);
    this.fit = new Fit(this.node, this.board, this.controls);
    for (const event of game.events) {
      if (event.event === "phase") this.news.release();
      this.news.note(event);
    }
    this.kept = keptRace(`${visit.table}/${game.round}`);
    if (this.kept) this.position.restore(this.kept.places);
    this.arrive({ ...game, at: performance.now() });
    this.news.showEnd();
    this.watcher = new ResizeObserver(() => this.fit.window !== this.fit.fitted && draw());
    this.watcher.observe(this.node);
  }

  close() {
    this.pace.stop();
    this.watcher.disconnect();
    document.querySelector("dialog:has(.closer, .standings)")?.close();
  }

  // From the server

  change(change) {
    if (this.state.for === "race" && !this.waiting) this.late.mark();
    this.pace.add({ ...change, at: performance.now() });
  }

  /** Before a change is shown. */
  leave({ round, events }) {
    this.news.begin(events);
    if (round === this.state.round) return;
    this.isMoving = true;
    this.chooser.offer([], null);
    this.draw();
  }

  /** After it has been shown. Without `moves`, those from before stand, with what was said of them. */
  settle(change) {
    const { moves, prompt, barred } = change.moves ? change : this.state;
    this.position.cover();
    this.position.settle(change);
    this.arrive({ ...change, moves, prompt, barred });
  }

  arrive(state) {
    const { position, look } = this;
    const toRoll = state.for === "roll" ? state.to_roll : [];
    const loose = toRoll.flatMap(({ kind, count }) =>
      Array.from({ length: count ?? 0 }, () => ({ piece: { kind } })),
    );
    // The last throw stays in view until the next, unless that is of other dice.
    const kinds = (dice) => String(dice.map(({ piece }) => piece.kind));
    if (loose.length && kinds(loose) !== kinds(position.dice)) position.dice = loose;
    if (!position.dice.length && look.throws) position.dice = [{ piece: { kind: look.throws } }];
    for (const shown of state.revealed ?? []) position.reveal(shown);
    const isNew = state.round !== this.state?.round;
    const { clock } = this.visit;
    if (isNew) this.burnFuse(clock.round === state.round ? clock : state);
    if (isNew) this.fit.unpin();
    if (isNew && state.for === "race") this.forgetMistake();
    if (isNew || state.for === "race") this.hints?.clear();
    look.races ||= state.for === "race";
    Object.assign(this, { state, waiting: false, isMoving: false });
    this.draw();
    if (state.result) this.news.showEnd(); // The result may have taken some of its room.
  }

  forgetMistake() {
    this.position.marks.clear();
    this.news.release();
  }

  burnFuse({ seconds_left: seconds, at }) {
    this.burning?.cancel();
    if (seconds === null) return;
    const duration = Math.max(0, seconds * 1000 - (performance.now() - at));
    const share = duration / 1000 / this.visit.about.seconds;
    this.burning = this.fuse.animate({ transform: [`scaleX(${share})`, "scaleX(0)"] }, duration);
  }

  // To the server

  async send(message) {
    if (this.waiting) return; // A double tap is one move.
    const { round, for: awaiting } = this.state;
    this.waiting = true;
    this.forgetMistake();
    for (const card of this.node.querySelectorAll("[data-new]")) set(card, { "data-new": false });
    const { verdict, reason } = await this.visit.request({ ...message, round });
    // After a move that counted, taps wait for the change that it has made.
    if (verdict !== "right" && verdict !== "wrong") this.waiting = false;
    const judged = this.look.moves.get(message.move)?.judged && awaiting === "race";
    if (verdict in VERDICTS && (judged || verdict !== "right"))
      notify(VERDICTS[verdict], verdict, verdict === "wrong" ? "" : reason);
  }

  // Drawing

  /** Who has yet to go on from what the table holds still for. */
  get held() {
    return this.visit.held;
  }

  draw() {
    const { visit, game, state, chooser, isMoving } = this;
    this.pace.check();
    const isOpen = !isMoving && !this.held.length;
    const rolls = isOpen && state.for === "roll" && state.awaited.includes(game.seat);
    const isRace = state.for === "race" && !isMoving;
    chooser.offer(
      isOpen ? state.moves : [],
      rolls ? state.to_roll : null,
      isRace,
      isOpen ? state.barred : [],
    );
    const awaited = this.held.length ? this.held : state.awaited;
    const winners = state.result && !state.result.instead ? state.result.winners : [];
    this.board.draw(chooser, (seat) => ({
      person: seat <= game.people ? visit.company.people[seat - 1] : null,
      awaited: !isMoving && awaited.includes(seat),
      // Where most have won, the game is about who has not.
      lost: winners.length * 2 > game.players.length,
      won: winners.includes(seat),
    }));
    const offered = choices(chooser);
    if (state.result) this.drawResult();
    else this.drawControls(offered, awaited);
    set(this.node, {
      "data-round": state.round,
      "data-for": state.result ? "result" : state.for,
      "data-yours": offered.length > 0 || rolls || !!this.goOn,
      "data-many": offered.flatMap(({ options }) => options ?? [0]).length > 5,
    });
    if (isMoving) this.fit.unpin();
    this.fit.update(!isMoving && !chooser.begun, !!chooser.reading || !!this.hints?.isShown);
    endTexts(this.board.node);
    if (isRace && isOpen) this.holdStill();
    keepFocus();
  }

  holdStill() {
    const race = `${this.visit.table}/${this.state.round}`;
    this.fit.pin(this.kept?.race === race ? this.kept : null);
    keepRace(race, { ...this.fit.saved, places: this.position.places });
  }

  /** What a tap on "Go on" does, while the table waits for that. */
  get goOn() {
    if (this.pace.goOn) return this.pace.goOn;
    const missed = !this.isMoving && this.held.includes(this.game.seat) && !this.pace.isShowing;
    return (
      missed && this.pace.wentOn !== this.state.round && (() => this.pace.tell(this.state.round))
    );
  }

  drawControls(offered, awaited) {
    const { state, chooser, look, goOn } = this;
    const words = this.prompted(offered, awaited);
    refill(set(this.prompt, { dir: directionOf(words) }), words, () => words);
    const read = chooser.reading ?? null;
    refill(this.reading, read, () => read && reading(look, read).flat());
    const shown = [offered, chooser.picks, chooser.begun, !!chooser.toRoll, !!goOn, state.prompt];
    const toRead = () => [...this.board.zones.values()].filter((zone) => zone.isToRead);
    const mayRead = offered.length > 0 && !chooser.begun && !chooser.racing && toRead().length > 0;
    const mayAsk = this.hints?.mayAsk;
    refill(this.actions, [shown, mayRead, mayAsk], () => {
      if (goOn) return button(text("Go on"), () => this.goOn?.(), ".primary.go-on");
      if (chooser.toRoll) return button(text("Roll"), chooser.on.roll, ".primary");
      const texts = mayRead && button(text("Read the cards"), () => openTexts(toRead(), chooser));
      return [buttons(chooser, offered, state.prompt), texts, mayAsk && this.hints.button].flat();
    });
    this.hints?.draw();
    const others = standIn(this.visit, awaited);
    arrange(this.controls, [
      this.fuse,
      this.reading,
      ...(this.hints ? [this.hints.list] : []),
      this.news.node,
      this.prompt,
      this.actions,
      others,
    ]);
  }

  drawResult() {
    this.result ??= resultPanel(this.visit, this.game.number, this.state.result);
    arrange(this.result.next, [rematch(this.visit)]);
    arrange(this.controls, [this.news.node, this.result.node]);
  }

  prompted(offered, awaited) {
    const { state, game, chooser } = this;
    if (this.goOn || this.isMoving) return "";
    if (chooser.toRoll) return text("Your roll. Tap the dice.");
    if (offered.length) return hint(chooser, offered, state.prompt);
    const others = awaited
      .filter((seat) => seat !== game.seat)
      .map((seat) => game.players[seat - 1]);
    if (others.length > 3)
      return plural("Waiting for {count} player.", "Waiting for {count} players.", others.length);
    if (!others.length) return "";
    if (state.for === "roll" && !this.held.length)
      return text("Waiting for {name} to roll.", { name: others[0] });
    return text("Waiting for {names}.", { names: joined(others) });
  }
}
