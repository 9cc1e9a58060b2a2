// Makes the table fit the window, so that no one scrolls to decide.
//
// Two things can give. The level says how much the opponents and idle zones have given up (see
// levels.css), and the size is the width of the cards that matter. The first level at which cards
// are large enough is taken. A layout then stands for as long as it fits, and through a race every
// box is pinned, so that nothing slides from under a finger.

import { set } from "./dom.js";

const LEVELS = ["snug", "tight", "tightest"];
const SIZES = [34, 38, 42, 45, 48, 51, 54, 57, 60, 64, 68, 72, 77, 82, 88, 95, 104, 114, 124];
// The size that will do at each level: for cards that must be studied, and for others.
const ENOUGH = { studied: [72, 60, 42, 34], plain: [54, 48, 42, 34] };
const CALM = 12; // Changes for which a level stands, so that seats do not fold and unfold by turns.
const WORTH = 2; // Sizes. Less of a gain is not worth a level, or a change before the players' eyes.
const NARROWEST_SEAT = 60;
const PINNED = ".felt, .controls, .side, .middle, .tray, .spreads, .thrown, .seat, .zone, .values";

const sizeFrom = (size, steps) =>
  SIZES[Math.max(0, Math.min(SIZES.length - 1, SIZES.indexOf(size) + steps))];

/** Offsets, unlike an overflow, take no notice of a die that is tumbling or a card that glides. */
function liesWithin(box, node) {
  const left = node.offsetLeft - (node.offsetParent === box ? 0 : box.offsetLeft);
  return !node.offsetParent || (left >= -1 && left + node.offsetWidth <= box.offsetWidth + 1);
}

const isWideEnough = (box) =>
  [...box.querySelectorAll(".pieces, .thrown, .values, .score-sheet")].every((node) =>
    liesWithin(box, node),
  );

export class Fit {
  constructor(node, board, controls) {
    Object.assign(this, { node, board, controls, level: 0, size: SIZES[0], calm: 0, boxes: null });
  }

  get window() {
    return `${this.node.clientWidth}x${this.node.clientHeight}`;
  }

  get enough() {
    const studied = ".middle .cards[data-large] .card ~ .card, [data-large][data-lettered], .track";
    return this.node.querySelector(studied) ? ENOUGH.studied : ENOUGH.plain;
  }

  /**
   * `settled` says that nothing is on the move, so that the table may also grow. `aside` says that
   * the controls show something for a moment, such as hints, and give back any room that it takes.
   */
  update(settled, aside) {
    const resized = this.window !== this.fitted;
    if (this.boxes && !resized) return;
    this.unpin();
    this.fitted = this.window;
    this.board.seatPlayers();
    if (resized) this.lent = null;
    else this.lend(aside);
    const { level, size, across } = this;
    const now = { level, size, across };
    const mayGrow = settled && this.tried !== this.crowd();
    if (resized || !this.fitsAs(now)) {
      this.reserve(0);
      this.tried = null;
      this.apply(this.best(resized || this.calm > CALM ? 0 : level));
    } else if (mayGrow) {
      const larger = size < SIZES.at(-1) && { ...now, size: sizeFrom(size, WORTH) };
      const looser = level > 0 &&
        ++this.calm > CALM && {
          ...now,
          level: level - 1,
          size: Math.min(size, this.enough[level - 1]),
        };
      this.apply(
        [larger, looser].some((one) => one && this.fitsAs(one))
          ? this.best(looser ? 0 : level)
          : now,
      );
    }
    if (this.level > level) this.calm = 0;
    if (settled) this.tried = this.crowd();
    this.evenRows();
    if (!aside) this.reserve(this.controls.offsetHeight);
  }

  /** Notes the layout as an aside begins, and goes back to it when that ends. */
  lend(aside) {
    const { level, size, across, reserved, lent } = this;
    this.lent = aside ? (lent ?? { level, size, across, reserved }) : null;
    if (aside || !lent) return;
    this.apply(lent);
    this.reserve(lent.reserved);
  }

  /** What the best layout depends on, roughly. */
  crowd() {
    return String([this.node.querySelectorAll(".piece").length, this.controls.offsetHeight]);
  }

  /** The buttons keep their room between turns, or the felt would rise and fall. */
  reserve(height) {
    this.reserved = height;
    set(this.controls, { "--reserved": `${height}px` });
  }

  apply({ level, size, across }) {
    Object.assign(this, { level, size, across });
    LEVELS.forEach((name, at) => this.node.classList.toggle(name, at < level));
    set(this.node, { "--size": `${size}px` });
    this.board.wrapOpponents(across);
    for (const spread of this.spreads()) set(spread, { "--columns": null });
  }

  fitsAs(layout) {
    this.apply(layout);
    const { node: felt, middle, sides } = this.board;
    const spare = felt.clientHeight - parseFloat(getComputedStyle(felt).paddingBottom);
    return (
      sides.near.offsetTop + sides.near.offsetHeight <= spare &&
      [middle, ...felt.querySelectorAll(".seat")].every(isWideEnough) &&
      this.controls.scrollHeight <= this.controls.clientHeight + 1
    );
  }

  /** Each try costs a layout, which is slow on a phone, so there are few. */
  best(loosest) {
    const { enough } = this;
    const wraps = [];
    const layout = (level, size) => ({
      level,
      size,
      across: (wraps[level] ??= this.lowestWrap(level)),
    });
    let level = enough.findIndex((size, at) => at >= loosest && this.fitsAs(layout(at, size)));
    if (level < 0) return layout(LEVELS.length, SIZES[0]);
    let [low, high] = [SIZES.indexOf(enough[level]), SIZES.length];
    while (high - low > 1) {
      const between = (low + high) >> 1;
      if (this.fitsAs(layout(level, SIZES[between]))) low = between;
      else high = between;
    }
    const nearly = sizeFrom(SIZES[low], 1 - WORTH);
    const first = level;
    while (level > loosest && nearly < enough[level - 1] && this.fitsAs(layout(level - 1, nearly)))
      level--;
    return layout(level, level < first ? nearly : SIZES[low]);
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
      this.apply({ level, size: ENOUGH.plain[0], across });
      return far.offsetHeight;
    });
    return ways[heights.indexOf(Math.min(...heights))];
  }

  spreads() {
    return this.node.querySelectorAll('[data-large][data-lie="spread"] > .pieces');
  }

  /** Rows of even length, unless the narrower box lets something else wrap for the worse. */
  evenRows() {
    const before = this.board.middle.offsetHeight;
    for (const spread of this.spreads()) {
      const rows = new Set([...spread.children].map((card) => card.offsetTop)).size;
      if (rows > 1) set(spread, { "--columns": Math.ceil(spread.children.length / rows) });
    }
    if (this.board.middle.offsetHeight > before) this.apply(this);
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
