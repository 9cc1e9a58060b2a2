// The felt: players round the edge with this one at the bottom, and what is shared in the middle.

import { arrange, el, set } from "./dom.js";
import { Seat, Values } from "./seats.js";
import { MOST_SQUARES, Track } from "./track.js";
import { nodeOf, offer, Zone } from "./zones.js";

const WIDE = matchMedia("(min-width: 760px)");
const [LARGEST_CARD, SMALLEST_CARD] = [124, 44];

export class Board {
  constructor(position, redraw) {
    const { look } = (this.position = position);
    const zones = [...look.zoneCells.values()].map((cell) => new Zone(cell, position, redraw));
    const at = (seat) => zones.filter((zone) => zone.cell.seat === seat);
    this.zones = new Map(zones.map((zone) => [zone.cell.name, zone]));
    this.seats = look.players.map((_, index) => new Seat(index + 1, position, at(index + 1)));
    this.values = new Values(position, null);
    this.tracks = look.tracks
      .filter(({ jumps, goal }) => jumps.length && goal <= MOST_SQUARES)
      .map((track) => new Track(track, position));
    this.dice = el(".thrown", { role: "group", "aria-label": "Dice", hidden: !look.throws });
    const nodes = (piled) =>
      at(null)
        .filter((zone) => zone.isPile === piled)
        .map((zone) => zone.node);
    this.shared = el(
      ".shared",
      { "data-spread": at(null).some((zone) => !zone.isPile && zone.family === "cards") },
      el(".tray", {}, nodes(true), this.dice, this.values.node),
      el(".spreads", {}, nodes(false)),
      this.tracks.map((track) => track.node),
    );
    this.middle = el(".middle", {}, this.shared);
    this.sides = Object.fromEntries(
      ["left", "far", "right", "near"].map((side) => [side, el(`.side.${side}`)]),
    );
    const { left, far, right, near } = this.sides;
    this.node = el(".felt", {}, left, far, right, this.middle, near);
    this.watcher = new ResizeObserver(() => requestAnimationFrame(() => this.fit()));
    this.watcher.observe(this.middle);
  }

  /** The next seat is the one to the left, so seats go clockwise from the bottom. */
  seatPlayers() {
    const mine = this.position.seat ?? 1;
    const [near, ...others] = [...this.seats.slice(mine - 1), ...this.seats.slice(0, mine - 1)].map(
      (seat) => seat.node,
    );
    const beside = !WIDE.matches || others.length < 2 ? 0 : others.length < 6 ? 1 : 2;
    arrange(this.sides.near, [near]);
    arrange(this.sides.left, others.slice(0, beside).reverse());
    arrange(this.sides.far, others.slice(beside, others.length - beside));
    arrange(this.sides.right, others.slice(others.length - beside));
  }

  /** `hand` says what each tap would do, and `about(seat)` what to show of a player. */
  draw(hand, about) {
    const { dice, look } = this.position;
    for (const zone of this.zones.values()) zone.draw(hand);
    for (const seat of this.seats) seat.draw(about(seat.number));
    for (const track of this.tracks) track.draw();
    this.values.draw();
    arrange(
      this.dice,
      dice.map((item) => nodeOf(item, look)),
    );
    for (const item of dice) offer(item.node, hand.actionOnDice());
    this.fit();
  }

  /** Gives the cards in the middle the largest size at which all are in view. */
  fit() {
    const { middle, shared } = this;
    this.seatPlayers();
    const room = () =>
      String([
        middle.clientWidth,
        middle.clientHeight,
        shared.querySelectorAll(".piece, .gap").length,
      ]);
    if (room() === this.fitted) return;
    set(this.node, { "--needed": null });
    const spreads = [...shared.querySelectorAll('.cards[data-lie="spread"] > .pieces:not(:empty)')];
    for (const spread of spreads) set(spread, { "--columns": null });
    for (let size = LARGEST_CARD; size >= SMALLEST_CARD; size -= 2) {
      set(shared, { "--size": `${size}px` });
      if (shared.offsetHeight <= middle.clientHeight && shared.scrollWidth <= middle.clientWidth)
        break;
    }
    for (const spread of spreads) {
      const rows = new Set([...spread.children].map((card) => card.offsetTop)).size;
      set(spread, { "--columns": Math.ceil(spread.children.length / rows) }); // Rows of even length.
    }
    // What still does not fit makes the page longer, rather than lie unseen within the middle.
    if (shared.offsetHeight > middle.clientHeight)
      set(this.node, { "--needed": `${shared.offsetHeight}px` });
    this.fitted = room();
  }

  /** On a page that scrolls, brings what can be tapped, or else the hand, above `margin`. */
  showTappable(margin) {
    const zone =
      this.node.querySelector(".near .zone:has(.piece[role=button])") ??
      this.node.querySelector(".zone:has(.piece[role=button])") ??
      this.node.querySelector(".mine .zone[data-main]:has(.piece)");
    if (!zone) return;
    zone.style.scrollMarginBottom = `${margin}px`;
    zone.scrollIntoView({ block: "nearest" });
  }

  close() {
    this.watcher.disconnect();
  }
}
