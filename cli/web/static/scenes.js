// Shows one event on the board. Each gives the milliseconds that it needs to be taken in.

import { notify } from "./dom.js";
import { boxOf, FLIGHT, fly, glide, shake, TUMBLE, tumble } from "./motion.js";
import { drawPiece } from "./pieces.js";
import { spaced } from "./words.js";

const MOST_FLYING = 12;
const STAGGER = 45;
const SECOND_LOOK = 700; // At a card that leaves the table as soon as it is played, as in a trick.
const BETWEEN_GAMES = 2500;

export class Scenes {
  constructor(position, board, draw) {
    Object.assign(this, { position, board, draw, look: position.look, picked: [] });
  }

  /** `following` is the next event of the same step, if there is one. */
  show(event, following) {
    const name = `on_${event.event.replace(" ", "_")}`;
    const scene = Object.hasOwn(Scenes.prototype, name) && this[name];
    return (scene && scene.call(this, event, following)) || 0;
  }

  seat = (event) => this.board.seats[event.player - 1];

  on_phase(event) {
    this.position.turn = event.player;
    glide(this.board.node, () => this.draw(this.position.closeGaps()));
  }

  on_roll(event, following) {
    const rolled = this.position.roll(event, this.picked);
    this.draw();
    rolled.forEach((item, at) => tumble(item.node, at));
    return TUMBLE + (following && following.event !== "phase" ? 420 : 0);
  }

  on_move(event, following) {
    const place = (name) => boxOf(this.board.zones.get(name)?.pieces);
    const moved = this.position.move(event).slice(0, MOST_FLYING);
    if (event.tidying) return this.draw();
    const starts = moved.map(({ left }) => boxOf(left?.node) ?? place(event.from));
    this.draw();
    moved.forEach(({ piece, arrived }, at) => {
      const hidden = Object.keys(piece).length === 1 && !this.position.sees(event.to);
      const to = boxOf(arrived.node) ?? place(event.to);
      fly(drawPiece(this.look, piece, hidden), starts[at], to, arrived.node, at * STAGGER);
    });
    if (!event.from) return 0;
    const goesOn = following?.event === "move" && following.from === event.to;
    if (goesOn && this.look.zoneCells.get(event.to)?.spec.row) return FLIGHT + SECOND_LOOK;
    return following?.event === "move" ? 160 : FLIGHT + moved.length * STAGGER;
  }

  on_change(event) {
    this.draw(this.position.change(event));
    return event.tidying ? 0 : 300;
  }

  on_shuffle(event) {
    shake(this.board.zones.get(event.zone)?.pieces);
  }

  on_set(event, following) {
    this.position.values.set(event.name, event.value);
    this.draw();
    const onTrack = this.board.tracks.some(({ value }) => event.name.endsWith(`.${value}`));
    return onTrack && following?.event === "set" ? 600 : 0;
  }

  on_choice(event) {
    this.picked = Array.isArray(event.value) ? event.value : [];
    if (event.player !== this.position.seat || event.secret)
      this.seat(event).say(this.spoken(event));
  }

  on_reveal(event, following) {
    if ("move" in event) this.seat(event).say(this.spoken(event));
    else if (this.position.zones.has(event.zone))
      this.draw(this.position.lay(event.zone, event.pieces));
    return following?.event === "reveal" ? 0 : "move" in event ? 700 : 2200;
  }

  on_wrong(event) {
    this.seat(event).say(`wrong ${spaced(event.move)}`, "bad");
    shake(this.seat(event).plate);
  }

  on_skipped(event) {
    this.seat(event).say(`misses a ${event.of ?? "turn"}`);
  }

  on_out(event) {
    this.position.resting[event.until ? "add" : "delete"](event.player);
    this.draw(this.position.out.add(event.player));
  }

  on_back(event) {
    this.draw(this.position.out.delete(event.player));
  }

  on_game_over(event) {
    notify(event.text);
    this.draw(this.position.out.clear());
    return BETWEEN_GAMES;
  }

  on_new_game() {
    this.draw(this.position.clear());
  }

  spoken({ move, value }) {
    if (move === null) return "has chosen";
    const { picks } = this.look.moves.get(move);
    const said = picks.map(({ name, sort }) => {
      const pick = picks.length > 1 ? value[name] : value;
      // A piece that only its player can see is told by where it goes.
      if (pick === null || (pick.kind && Object.keys(pick).length === 1)) return "";
      return (picks.length > 1 ? `${spaced(name)} ` : "") + this.look.worded(pick, sort);
    });
    return [spaced(move.replace(/^choose /, "")), said.filter(Boolean).join(", ")]
      .filter(Boolean)
      .join(": ");
  }
}
