// Turns taps into one of the moves that the server offered, a pick at a time.

import { keyOf } from "./look.js";

const asList = (pick) => (Array.isArray(pick) ? pick : [pick]);

function isWithin(some, all) {
  const rest = all.map(keyOf);
  return some.every(
    (piece) => rest.includes(keyOf(piece)) && rest.splice(rest.indexOf(keyOf(piece)), 1),
  );
}

export class Chooser {
  /** `on` has `move(name, picks)`, `roll()`, `refuse(reason)` and `change()`. */
  constructor(look, on) {
    Object.assign(this, { look, on });
    this.offer([], null);
  }

  /** `toRoll` is what this player is to roll, if anything. Picks are kept while they still fit. */
  offer(moves, toRoll, racing = false, barred = []) {
    Object.assign(this, { moves, toRoll, racing, barred });
    if (!this.picks || !this.open.length) this.clear();
  }

  clear() {
    Object.assign(this, { name: null, picks: [], held: [], heldIn: null, reading: null });
  }

  /** Takes back the pieces that are held, or else the last pick. */
  back() {
    const { name } = this;
    const picks = this.held.length ? this.picks : this.picks.slice(0, -1);
    this.clear();
    if (picks.length) Object.assign(this, { name, picks });
    this.on.change();
  }

  get isRacing() {
    return this.racing && this.moves.length > 0;
  }

  get begun() {
    return this.picks.length > 0 || this.held.length > 0;
  }

  /** The moves that agree with the picks so far. */
  get open() {
    const so = keyOf(this.picks);
    const agrees = ({ move, picks }) =>
      move === this.name && keyOf(picks.slice(0, this.picks.length)) === so;
    return this.name === null ? this.moves : this.moves.filter(agrees);
  }

  /** What the next pick of a move is called, and its sort. */
  asked(name) {
    return this.look.moves.get(name).picks[this.picks.length];
  }

  next = (move) => move.picks[this.picks.length];

  from(zone) {
    return this.open.filter((move) => move.zones[this.picks.length] === zone);
  }

  pick(name, ...picked) {
    Object.assign(this, { name, picks: [...this.picks, ...picked], held: [], heldIn: null });
    this.reading = null;
    if (!this.asked(name)) {
      const { picks } = this;
      this.clear();
      this.on.move(name, picks);
    }
    this.on.change();
  }

  /** The move of this name that takes just the pieces that are held. */
  confirmable(name) {
    const pieces = this.held.map((item) => item.piece);
    const takes = (pick) => pick.length === pieces.length && isWithin(pieces, pick);
    return (
      this.heldIn &&
      this.from(this.heldIn).find((move) => move.move === name && takes(asList(this.next(move))))
    );
  }

  // What the board asks. An action is a function, or null where a tap does nothing.

  reachesInto(zone, top) {
    return this.from(zone).some((move) => keyOf(this.next(move)) !== keyOf(top?.piece));
  }

  takesSets(zone) {
    return this.from(zone).some((move) => Array.isArray(this.next(move)));
  }

  holds(zone, item) {
    return this.held.length || this.takesSets(zone) ? this.held.includes(item) : null;
  }

  /** Cards with texts are all treated alike, so that a tap never reads one and plays the next. */
  isToRead({ piece, node }) {
    return this.look.hasTexts(piece) || !!node?.hasAttribute("data-cut");
  }

  /** A tap on a card that cannot be picked says why not, and brings up its text or puts that away. */
  reader({ name: zone }, { piece, node }) {
    const { marks, facts } = this.look.card(piece) ?? {};
    const hasFacts = facts?.length > 0 && node.querySelector(".name");
    const tells = marks || hasFacts || this.look.hasTexts(piece);
    const bar = this.barred.find((one) => one.zone === zone && keyOf(one.piece) === keyOf(piece));
    if (!tells && !bar) return null;
    return () => {
      if (bar) this.on.refuse(bar.reason);
      if (tells) this.reading = this.reading === piece ? null : piece;
      this.on.change();
    };
  }

  actionOn({ name: zone, spec }, item) {
    if (this.toRoll?.some((part) => part.zone === zone)) return this.on.roll;
    if (this.held.includes(item))
      return () =>
        this.hold(
          zone,
          this.held.filter((one) => one !== item),
        );
    if (this.held.length && zone !== this.heldIn) return null;
    const held = this.takesSets(zone) ? [...this.held, item] : [item];
    const pieces = held.map((one) => one.piece);
    const fitting = this.from(zone).filter((move) => isWithin(pieces, asList(this.next(move))));
    const [first] = fitting;
    if (!first) {
      const isDie = this.look.family(item.piece) === "dice" && !this.from(zone).length;
      return this.plain((move) => move.draws === spec.name || (isDie && move.rolls === spec.name));
    }
    const isClear = fitting.every(
      (move) => move.move === first.move && !Array.isArray(this.next(move)),
    );
    // A card is picked up and read before it is played, unless every moment counts.
    return () =>
      isClear && (this.racing || !this.isToRead(item))
        ? this.pick(first.move, this.next(first))
        : this.hold(zone, held);
  }

  actionOnDice() {
    return this.toRoll?.some((part) => part.kind)
      ? this.on.roll
      : this.plain((move) => move.rolls === true);
  }

  actionOnToken(name) {
    const isOpen =
      !this.begun && this.moves.some(({ move, picks }) => move === name && !picks.length);
    return isOpen ? () => this.pick(name) : null;
  }

  /** A row of the score sheet stands for the last pick of a move, if that is the row's word. */
  actionOnRow(row) {
    const fitting = this.open.filter((move) => this.picksRow(move) && this.next(move) === row);
    if (fitting.length !== 1) return null;
    const [{ move, note }] = fitting;
    return { action: () => this.pick(move, row), note: note ?? "" };
  }

  picksRow(move) {
    const isLast = move.picks.length === this.picks.length + 1;
    return isLast && !!this.look.sheet?.keys.includes(this.next(move));
  }

  actionOnPlayer(seat) {
    const fitting = this.open.filter(
      (move) => this.asked(move.move)?.sort === "player" && this.next(move) === seat,
    );
    const [first] = fitting;
    return first && fitting.every(({ move }) => move === first.move)
      ? () => this.pick(first.move, seat)
      : null;
  }

  /** The one move without picks that handles a piece in this way. */
  plain(handles) {
    const fitting = this.begun
      ? []
      : this.moves.filter(({ move, picks }) => !picks.length && handles(this.look.moves.get(move)));
    return fitting.length === 1 ? () => this.pick(fitting[0].move) : null;
  }

  hold(zone, held) {
    Object.assign(this, { held, heldIn: held.length ? zone : null, reading: null });
    if (held.length && this.isToRead(held.at(-1))) this.reading = held.at(-1).piece;
    this.on.change();
  }
}
