// The felt: players round the edge with this one at the bottom, and what is shared in the middle.

import { arrange, el, refill, set } from "./dom.js";
import { drawPiece } from "./pieces.js";
import { Seat } from "./seats.js";
import { MOST_SQUARES, Track } from "./track.js";
import { Sheet, Values } from "./values.js";
import { text } from "./words.js";
import { nodeOf, offer, Zone } from "./zones.js";

const ROOMY = matchMedia("(min-width: 760px) and (min-height: 521px)");

export class Board {
  constructor(position) {
    const { look } = (this.position = position);
    const zones = [...look.zoneCells.values()].map((cell) => new Zone(cell, position));
    const at = (seat) => zones.filter((zone) => zone.cell.seat === seat);
    this.zones = new Map(zones.map((zone) => [zone.cell.name, zone]));
    this.seats = look.players.map((_, index) => new Seat(index + 1, position, at(index + 1)));
    this.values = new Values(position, null);
    this.sheet = new Sheet(position);
    this.tracks = look.tracks
      .filter(({ jumps, goal }) => jumps.length && goal <= MOST_SQUARES)
      .map((track) => new Track(track, position));
    this.dice = el(".thrown", { role: "group", "aria-label": text("Dice"), hidden: !look.throws });
    this.shown = el(".zone.cards.shown", { role: "group", "aria-label": text("Shown") });
    const nodes = (piled) =>
      at(null)
        .filter((zone) => zone.isPile === piled)
        .map((zone) => zone.node);
    this.middle = el(
      ".middle",
      {},
      el(".tray", {}, nodes(true), this.shown, this.dice, this.values.node),
      el(".spreads", {}, nodes(false)),
      this.tracks.map((track) => track.node),
      this.sheet.node,
    );
    this.sides = Object.fromEntries(
      ["left", "far", "right", "near"].map((side) => [side, el(`.side.${side}`)]),
    );
    const { left, far, right, near } = this.sides;
    // In every language: the player on the left is the one to whom things go left.
    this.node = el(".felt", { dir: "ltr" }, left, far, right, this.middle, near);
  }

  /** The next seat is the one to the left, so seats go clockwise from the bottom. */
  seatPlayers() {
    const mine = this.position.seat ?? 1;
    const [near, ...others] = [...this.seats.slice(mine - 1), ...this.seats.slice(0, mine - 1)].map(
      (seat) => seat.node,
    );
    const beside = !ROOMY.matches || others.length < 2 ? 0 : others.length < 6 ? 1 : 2;
    arrange(this.sides.near, [near]);
    arrange(this.sides.left, others.slice(0, beside).reverse());
    arrange(this.sides.far, others.slice(beside, others.length - beside));
    arrange(this.sides.right, others.slice(others.length - beside));
    for (const seat of [near, ...others])
      if (seat.parentNode !== this.sides.far) seat.style.order = "";
  }

  /** Several rows form a horseshoe, with the two neighbours at the ends of the nearest. */
  wrapOpponents(across = 1) {
    const { far } = this.sides;
    set(far, { "--across": across, "data-narrow": far.clientWidth / across < 96 });
    const seats = [...far.children];
    let length = seats.length % across || across;
    for (let row = Math.ceil(seats.length / across); seats.length; row--, length = across) {
      const ends = seats.splice(0, Math.ceil(length / 2));
      ends.push(...seats.splice(seats.length - Math.floor(length / 2)));
      for (const seat of ends) seat.style.order = row;
    }
  }

  /** `hand` says what each tap would do, and `about(seat)` what to show of a player. */
  draw(hand, about) {
    const { dice, look, shown } = this.position;
    for (const zone of this.zones.values()) zone.draw(hand);
    for (const seat of this.seats) seat.draw(about(seat.number), hand);
    for (const track of this.tracks) track.draw();
    this.values.draw();
    this.sheet.draw(hand);
    const pieces = () => shown.map((piece) => drawPiece(look, piece));
    refill(
      this.shown,
      shown,
      () =>
        shown.length > 0 && [el(".pieces", {}, pieces()), el("span.caption", {}, text("Shown"))],
    );
    arrange(
      this.dice,
      dice.map((item) => nodeOf(item, look)),
    );
    for (const item of dice) offer(item.node, hand.actionOnDice());
  }
}
