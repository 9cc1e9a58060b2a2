// Makes the table fit the window, so that no one scrolls to decide.
//
// Two things can give. The level says how much the opponents and idle zones have given up (see
// levels.css), and the size is the width of the cards that matter. The first level at which cards
// are large enough is taken. A layout then stands for as long as it fits, and through a race every
// box is pinned, so that nothing slides from under a finger.

import { set } from "./dom.js";

const LEVELS = ["snug", "tight", "tightest"];
const ENOUGH = [72, 60, 42, 0]; // The size that will do, at each level.
const [LARGEST, SMALLEST, STEP] = [124, 34, 2];
const WORTH = 1.12; // Less of a gain is not worth a level, or a change under the players' eyes.
const NARROWEST_SEAT = 60;
const PINNED = ".felt, .controls, .side, .middle, .tray, .spreads, .thrown, .seat, .zone, .values";

const isWideEnough = (node) => node.scrollWidth <= node.clientWidth + 4; // A caption may jut out.

export class Fit {
  constructor(node, board, controls) {
    Object.assign(this, { node, board, controls, level: 0, size: LARGEST, boxes: null });
  }

  get window() {
    return `${this.node.clientWidth}x${this.node.clientHeight}`;
  }

  /** `settled` says that nothing is on the move, so that the table may also grow. */
  update(settled) {
    const resized = this.window !== this.fitted;
    if (this.boxes && !resized) return;
    this.unpin();
    this.fitted = this.window;
    this.board.seatPlayers();
    this.apply(this);
    if (resized || !this.fits()) {
      this.reserve(0);
      this.apply(this.best());
    } else if (settled && this.tried !== this.crowd()) {
      const [now, best] = [{ ...this }, this.best()];
      this.apply(best.level < now.level || best.size > now.size * WORTH ? best : now);
    }
    if (settled) this.tried = this.crowd();
    this.reserve(this.controls.offsetHeight);
    this.evenRows();
  }

  /** What the best layout depends on, roughly. */
  crowd() {
    return String([this.node.querySelectorAll(".piece").length, this.controls.offsetHeight]);
  }

  /** The buttons keep their room between turns, or the felt would rise and fall. */
  reserve(height) {
    set(this.controls, { "--reserved": `${height}px` });
  }

  apply({ level, size, across }) {
    Object.assign(this, { level, size, across });
    LEVELS.forEach((name, at) => this.node.classList.toggle(name, at < level));
    set(this.node, { "--size": `${size}px` });
    this.board.wrapOpponents(across);
    for (const spread of this.spreads()) set(spread, { "--columns": null });
  }

  fits() {
    const { node: felt, middle, sides } = this.board;
    const spare = felt.clientHeight - parseFloat(getComputedStyle(felt).paddingBottom);
    return (
      sides.near.offsetTop + sides.near.offsetHeight <= spare &&
      [middle, ...felt.querySelectorAll(".seat > .zone")].every(isWideEnough) &&
      this.controls.scrollHeight <= this.controls.clientHeight + 1
    );
  }

  best() {
    const found = [];
    const at = (level) => (found[level] ??= this.largest(level));
    const willDo = (level) => {
      const { size, fits } = at(level);
      return fits && (size >= ENOUGH[level] || size * WORTH > at(LEVELS.length).size);
    };
    return at([...LEVELS.keys()].find(willDo) ?? LEVELS.length);
  }

  largest(level) {
    const across = this.lowestWrap(level);
    const fitsAt = (size) => (this.apply({ level, size, across }), this.fits());
    if (!fitsAt(SMALLEST)) return { level, across, size: SMALLEST, fits: false };
    let [size, tooLarge] = [SMALLEST, LARGEST + STEP];
    while (tooLarge - size > STEP) {
      const between = size + Math.floor((tooLarge - size) / 2 / STEP) * STEP;
      if (fitsAt(between)) size = between;
      else tooLarge = between;
    }
    return { level, across, size, fits: true };
  }

  /** How many opponents to a row take the least height. Neighbours share the nearest row. */
  lowestWrap(level) {
    const { far } = this.board.sides;
    const count = far.children.length;
    const most = Math.max(2, Math.min(count, Math.floor(far.clientWidth / NARROWEST_SEAT)));
    const even = (across) => Math.ceil(count / Math.ceil(count / across));
    const ways = Array.from({ length: most - 1 }, (_, at) => most - at).filter(
      (across) => across === even(across) && count % across !== 1,
    );
    if (ways.length < 2) return ways[0] ?? Math.min(most, Math.max(1, count));
    const heights = ways.map((across) => {
      this.apply({ level, size: ENOUGH[1], across });
      return far.offsetHeight;
    });
    return ways[heights.indexOf(Math.min(...heights))];
  }

  spreads() {
    return this.node.querySelectorAll('.cards[data-large][data-lie="spread"] > .pieces');
  }

  evenRows() {
    for (const spread of this.spreads()) {
      const rows = new Set([...spread.children].map((card) => card.offsetTop)).size;
      if (rows > 1) set(spread, { "--columns": Math.ceil(spread.children.length / rows) });
    }
  }

  // Races

  /** Fixes every box as it is now, or as `saved` has it from before a reload. */
  pin(saved) {
    if (this.boxes) return;
    const nodes = [...this.node.querySelectorAll(PINNED)];
    const usable = saved?.window === this.window && saved.boxes.length === nodes.length;
    if (usable) this.apply(saved);
    const sized = (node) => {
      const { width, height } = node.getBoundingClientRect();
      const columns = node.querySelector(":scope > .pieces")?.style.getPropertyValue("--columns");
      return [width, height, columns || null];
    };
    this.boxes = usable ? saved.boxes : nodes.map(sized);
    this.boxes.forEach(([width, height, columns], at) => {
      set(nodes[at], { "data-pinned": true, "--width": `${width}px`, "--height": `${height}px` });
      if (columns) set(nodes[at].querySelector(".pieces"), { "--columns": columns });
    });
    for (const zone of this.board.zones.values()) zone.pin(true);
  }

  unpin() {
    if (!this.boxes) return;
    this.boxes = null;
    for (const node of this.node.querySelectorAll(PINNED)) set(node, { "data-pinned": false });
    for (const zone of this.board.zones.values()) zone.pin(false);
  }

  get saved() {
    const { level, size, across, boxes, window } = this;
    return { level, size, across, boxes, window };
  }
}
