// Shows one event on the board. Each gives the milliseconds that it needs to be taken in.

import { keyOf } from "./look.js";
import { boxOf, FLIGHT, fly, glide, shake, TUMBLE, tumble } from "./motion.js";
import { drawPiece, isBack } from "./pieces.js";
import { listed, text } from "./words.js";

const MOST_FLYING = 12;
const MOST_NEW = 3; // More cards at once are a deal, and are not pointed out.
const STAGGER = 45;
const MISTAKE = 1800;
const LINE = 700; // Before the table moves on. The line itself stays for longer.
const BETWEEN_GAMES = 2500;

const isTurnedUp = (piece) => !isBack(piece) && piece.face_up !== true;

export class Scenes {
  constructor(position, board, draw) {
    Object.assign(this, { position, board, draw, look: position.look, picked: [], mine: [] });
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
    const place = (name) => {
      const zone = this.board.zones.get(name);
      return boxOf(zone?.pieces) ?? boxOf(zone?.node) ?? boxOf(zone?.node.closest(".seat"));
    };
    this.position.notePlayer(event);
    const moved = this.position.move(event).slice(0, MOST_FLYING);
    if (event.tidying) return this.draw();
    const starts = moved.map(({ left }) => boxOf(left?.node) ?? place(event.from));
    this.draw();
    moved.forEach(({ piece, arrived }, at) => {
      const hidden = isBack(piece) && !this.position.sees(event.to);
      const to = boxOf(arrived.node) ?? place(event.to);
      fly(drawPiece(this.look, piece, hidden), starts[at], to, arrived.node, at * STAGGER);
    });
    const { node, cell } = this.board.zones.get(event.to) ?? {};
    const isFew =
      moved.length <= MOST_NEW && moved.length < this.position.zones.get(event.to)?.length;
    if (isFew && cell.seat && node.hasAttribute("data-large"))
      for (const { arrived } of moved) arrived.node?.toggleAttribute("data-new", true);
    if (!event.from) return 0;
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
    if (event.player === this.position.seat) this.mine = [event.value].flat();
    // A card that is simply played is seen to move, and words would only cover it.
    const hasTricks = this.look.zones.some(({ row }) => row);
    const isPlain =
      event.value?.kind && !event.secret && (hasTricks || this.isOnlyMove(event.move));
    const isAside = event.move?.startsWith("choose player"); // A name alone would say nothing.
    if ((event.player !== this.position.seat || event.secret) && !isPlain && !isAside)
      this.seat(event).say(this.spoken(event));
  }

  on_reveal(event, following) {
    if ("move" in event) {
      this.seat(event).say(this.spoken(event));
      return following?.event === "reveal" ? 0 : 700;
    }
    this.draw(this.position.reveal(event));
    return 0;
  }

  on_wrong(event) {
    if (event.player !== this.position.seat) this.seat(event).say(text("Wrong!"), "bad");
    shake(this.seat(event).plate);
  }

  on_say({ role, player, pieces = [], view, said }, following) {
    const { position } = this;
    if (view) {
      for (const seat of this.board.seats) seat.hush();
      position.settle(view);
      for (const [zone, lying] of Object.entries(view.zones))
        if (lying.slice(position.look.zoneCells.get(zone).spec.top ? 1 : 0).some(isTurnedUp))
          position.reveal({ zone, pieces: lying });
    }
    const isMyMistake = role === "wrong" && player === position.seat;
    if (isMyMistake) {
      for (const piece of pieces) position.marks.set(keyOf(piece), "right");
      for (const piece of this.mine) if (piece?.kind) position.marks.set(keyOf(piece), "wrong");
    }
    this.draw();
    return isMyMistake ? MISTAKE : said && role === "line" && following ? LINE : 0;
  }

  on_skipped(event) {
    this.seat(event).say(event.of === "round" ? text("misses a round") : text("misses a turn"));
  }

  on_out(event) {
    this.position.resting[event.until ? "add" : "delete"](event.player);
    this.draw(this.position.out.add(event.player));
  }

  on_back(event) {
    this.draw(this.position.out.delete(event.player));
  }

  on_game_over() {
    this.draw(this.position.out.clear());
    return BETWEEN_GAMES;
  }

  on_new_game() {
    this.draw(this.position.clear());
  }

  /** Whether no other move picks one piece. */
  isOnlyMove(name) {
    const picksOne = ([, { picks }]) => picks.length === 1 && picks[0].sort === "piece";
    return [...this.look.moves].filter(picksOne).every(([other]) => other === name);
  }

  spoken({ move, value }) {
    if (move === null) return "✓";
    const { look } = this;
    const { picks } = look.moves.get(move);
    const said = picks.map((spec) => {
      const pick = picks.length > 1 ? value[spec.name] : value;
      // A piece that only its player can see is told by where it goes.
      if (pick === null || [pick].flat().some((one) => one.kind && isBack(one))) return "";
      return (picks.length > 1 ? `${look.named(spec)} ` : "") + look.worded(pick, spec.sort);
    });
    const label = !move.startsWith("choose ") && look.moveLabel(move);
    return [label, listed(said.filter(Boolean))].filter(Boolean).join(": ");
  }
}
