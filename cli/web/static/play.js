// One game on the page. Changes from the server are shown in order, and taps go back to it.

import { Board } from "./board.js";
import { Chooser } from "./chooser.js";
import { buttons, choices, hint, reading } from "./controls.js";
import { button, el, fill, notify, refill, set } from "./dom.js";
import { Hints } from "./hints.js";
import { keepFocus } from "./keys.js";
import { Look } from "./look.js";
import { Position } from "./position.js";
import { openResult } from "./result.js";
import { Scenes } from "./scenes.js";
import { joined } from "./words.js";

const MOST_LOGGED = 200;
const VERDICTS = { right: "Right!", wrong: "Wrong!", "too late": "Too late!" };

export class Play {
  constructor(visit) {
    const { game, look } = visit.about;
    Object.assign(this, { visit, game, queue: [], look: new Look(look, game.players) });
    const draw = () => this.draw();
    this.position = new Position(this.look, game);
    this.board = new Board(this.position, draw);
    this.scenes = new Scenes(this.position, this.board, draw);
    this.chooser = new Chooser(this.look, {
      move: (move, picks) => this.send({ type: "move", move, picks }),
      roll: () => this.send({ type: "roll" }),
      change: draw,
    });
    this.hints = visit.about.hints ? new Hints(this) : null;
    this.fuse = el(".fuse", { "aria-hidden": "true" });
    this.prompt = el("p.prompt", { role: "status" });
    this.reading = el("p.reading", { onclick: () => draw((this.chooser.reading = null)) });
    this.actions = el(".actions");
    this.log = el("ol.log", { role: "log", "aria-label": "What has happened", tabindex: 0 });
    this.node = el(
      ".play",
      {},
      this.board.node,
      el(".controls", {}, this.fuse, this.reading, this.prompt, this.actions),
      this.log,
    );
    fill(visit.stage, this.node);
    game.events.forEach((event) => this.note(event));
    this.arrive({ ...game, at: performance.now() });
  }

  close() {
    this.closed = true;
    this.board.close();
    this.standings?.close();
  }

  // From the server

  async change(change) {
    this.queue.push({ ...change, at: performance.now() });
    if (this.isBehind) this.wake?.();
    if (this.queue.length > 1) return;
    while (this.queue.length && !this.closed) {
      await this.show(this.queue[0]);
      this.queue.shift();
    }
  }

  /** No one may start a race late for watching what came before it. */
  get isBehind() {
    return (
      document.hidden ||
      this.queue.length > 2 ||
      this.queue.slice(1).some((next) => next.for === "race")
    );
  }

  async show(change) {
    const midRace = change.for === "race" && change.round === this.state.round;
    if (change.round !== this.state.round) {
      this.chooser.offer([], null);
      this.draw();
    }
    for (const [at, event] of change.events.entries()) {
      this.note(event);
      const time = this.scenes.show(event, change.events[at + 1]);
      if (time && !midRace && !this.isBehind) {
        await new Promise((wake) => setTimeout((this.wake = wake), time / this.queue.length));
      }
      if (this.closed) return;
    }
    this.position.settle(change);
    this.arrive({ moves: this.state.moves, ...change });
  }

  arrive(state) {
    const toRoll = state.for === "roll" ? state.to_roll : [];
    const loose = toRoll.flatMap(({ kind, count }) =>
      Array.from({ length: count ?? 0 }, () => ({ piece: { kind } })),
    );
    // The last throw stays in view until the next, unless that is of other dice.
    const kinds = (dice) => String(dice.map(({ piece }) => piece.kind));
    if (loose.length && kinds(loose) !== kinds(this.position.dice)) this.position.dice = loose;
    if (!this.position.dice.length && this.look.throws)
      this.position.dice = [{ piece: { kind: this.look.throws } }];
    const isNew = state.round !== this.state?.round;
    if (isNew) this.burnFuse(state);
    if (isNew || state.for === "race") this.hints?.clear();
    Object.assign(this, { state, waiting: false });
    this.chooser.offer(
      state.moves,
      toRoll.length && state.awaited.includes(this.game.seat) ? toRoll : null,
      state.for === "race",
    );
    this.draw();
    if (isNew && state.for !== "race" && state.awaited.includes(this.game.seat))
      this.board.showTappable(this.actions.parentNode.offsetHeight);
    if (state.result) this.showResult();
  }

  note({ text, tone }) {
    if (!text) return;
    this.log.append(el("li", { "data-tone": tone }, text));
    if (this.log.children.length > MOST_LOGGED) this.log.firstChild.remove();
    this.log.scrollTop = this.log.scrollHeight;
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
    const { verdict, reason } = await this.visit.request({ ...message, round });
    // After a move that counted, taps wait for the change that it has made.
    if (verdict !== "right" && verdict !== "wrong") this.waiting = false;
    const judged = this.look.moves.get(message.move)?.judged && awaiting === "race";
    if (verdict in VERDICTS && (judged || verdict !== "right"))
      notify(VERDICTS[verdict], verdict, reason);
  }

  // Drawing

  draw() {
    const { visit, game, state, chooser } = this;
    this.board.draw(chooser, (seat) => ({
      person: seat <= game.people ? visit.company.people[seat - 1] : null,
      awaited: state.awaited.includes(seat),
      won: !!state.result?.winners.includes(seat),
      replace: game.seat && !state.result && (() => visit.request({ type: "replace", seat })),
      pick: chooser.actionOnPlayer(seat),
    }));
    const offered = choices(chooser);
    const text = this.prompted(offered);
    refill(this.prompt, text, () => text);
    const read = chooser.reading ?? null;
    refill(this.reading, read, () => read && reading(this.look, read).flat());
    const shown = [offered, chooser.picks, !!chooser.toRoll, !!state.result, visit.company.you];
    refill(this.actions, shown, () => [this.buttons(offered), this.hints?.node].flat());
    this.hints?.draw();
    set(this.node, {
      "data-round": state.round,
      "data-for": state.for,
      "data-yours": offered.length > 0 || !!chooser.toRoll,
    });
    this.board.fit();
    keepFocus();
  }

  prompted(offered) {
    const { state, game, chooser } = this;
    if (state.result) return state.result.text;
    if (chooser.toRoll) return "Your roll. Tap the dice.";
    if (offered.length) return hint(chooser, offered);
    const others = state.awaited
      .filter((seat) => seat !== game.seat)
      .map((seat) => `\u2068${game.players[seat - 1]}\u2069`);
    const who = others.length > 3 ? `${others.length} players` : joined(others);
    return others.length ? `Waiting for ${who}${state.for === "roll" ? " to roll" : ""}.` : "…";
  }

  buttons(offered) {
    const { visit, chooser } = this;
    if (this.state.result) return [this.rematch(), button("Standings", () => this.showResult())];
    if (!visit.company.you && visit.hasRoom)
      return button("Join the next game", () => visit.offerSeat());
    return chooser.toRoll ? button("Roll", chooser.on.roll, ".primary") : buttons(chooser, offered);
  }

  rematch() {
    const { visit } = this;
    if (!visit.company.you)
      return visit.hasRoom && button("Join the next game", () => visit.offerSeat());
    return button("Rematch", () => visit.request({ type: "start" }), ".primary");
  }

  showResult() {
    this.standings = openResult(this.visit, this.game.number, this.state.result, this.rematch());
  }
}
