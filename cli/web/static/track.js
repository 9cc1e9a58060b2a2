// A board of numbered squares, for a value that runs along a track with jumps.

import { set, svg } from "./dom.js";
import { hueOf } from "./seats.js";
import { listed, number, text } from "./words.js";

export const MOST_SQUARES = 400;

export class Track {
  constructor({ value, goal, jumps }, position) {
    Object.assign(this, { value, goal, position, across: Math.ceil(Math.sqrt(goal)) });
    this.rows = Math.ceil(goal / this.across);
    const squares = Array.from({ length: goal }, (_, at) => at + 1);
    this.pawns = position.look.players.map((_, at) =>
      svg("circle", { class: "pawn", r: 3.1, "--hue": hueOf(at + 1) }),
    );
    const told = listed(jumps.map(([from, to]) => text("from {from} to {to}", { from, to })));
    this.node = svg(
      "svg",
      {
        class: "track",
        viewBox: `-1 -1 ${this.across * 10 + 2} ${this.rows * 10 + 10}`,
        role: "img",
        "aria-label": text("Squares 1 to {goal}, with jumps {jumps}", { goal, jumps: told }),
      },
      squares.map((square) => this.square(square)),
      jumps.map(([from, to]) => this.jump(from, to)),
      squares.map((square) => this.numeral(square)),
      this.pawns,
    );
  }

  /** The path snakes upward from the bottom left. Before square 1, a pawn waits below it. */
  centre(square) {
    if (square < 1) return [5, this.rows * 10 + 4.5];
    const at = Math.min(square, this.goal) - 1;
    const [row, along] = [Math.floor(at / this.across), at % this.across];
    return [(row % 2 ? this.across - 1 - along : along) * 10 + 5, (this.rows - 1 - row) * 10 + 5];
  }

  square(square) {
    const [x, y] = this.centre(square);
    const shade = square === this.goal ? "goal" : square % 2 ? "odd" : "even";
    return svg("rect", { class: shade, x: x - 5, y: y - 5, width: 10, height: 10 });
  }

  numeral(square) {
    const [x, y] = this.centre(square);
    return svg("text", { x: x - 4.5, y: y - 1 }, number(square));
  }

  /** A ladder leads forward, and a winding slide back. */
  jump(from, to) {
    const [[x, y], [toX, toY]] = [this.centre(from), this.centre(to)];
    const length = Math.hypot(toX - x, toY - y);
    const transform = `translate(${x} ${y}) rotate(${(Math.atan2(toY - y, toX - x) * 180) / Math.PI})`;
    if (to > from) {
      const rungs = Array.from(
        { length: Math.floor(length / 3) },
        (_, at) => `M${1.5 + at * 3} -1.4v2.8`,
      );
      return svg("path", {
        class: "up",
        transform,
        d: `M0 -1.4H${length}M0 1.4H${length}${rungs.join("")}`,
      });
    }
    const bends = Math.max(2, Math.round(length / 11));
    const d = `M0 0q${length / bends / 2} 5 ${length / bends} 0${`t${length / bends} 0`.repeat(bends - 1)}`;
    return svg("g", { class: "down", transform }, svg("path", { d }), svg("circle", { r: 1.9 }));
  }

  draw() {
    const squares = this.pawns.map((_, at) => this.position.values.get(`${at + 1}.${this.value}`));
    squares.forEach((square, at) => {
      const [x, y] = this.centre(square);
      const before = squares.slice(0, at).filter((other) => other === square).length;
      set(this.pawns[at], { "--x": `${x + before * (square < 1 ? 7 : 1.8)}px`, "--y": `${y}px` });
    });
  }
}
