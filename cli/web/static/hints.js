// The button that asks for a hint, and then the best few moves, each of which a tap makes.

import { button, el, notify, refill, set, theirs } from "./dom.js";
import { text } from "./words.js";

export class Hints {
  constructor(play) {
    Object.assign(this, { play, node: el(".hints", { "aria-live": "polite" }) });
    this.clear();
  }

  clear() {
    Object.assign(this, { asked: false, moves: null });
  }

  async ask() {
    const { play } = this;
    this.asked = true;
    play.draw();
    const { verdict } = await play.visit.request({ type: "hint", round: play.state.round });
    if (verdict !== "done") play.draw(this.clear());
  }

  receive({ round, moves }) {
    if (round !== this.play.state.round) return;
    if (moves.length) this.moves = moves;
    else notify(text("The server could not work out a hint."));
    this.asked = false;
    this.play.draw();
  }

  draw() {
    const isOpen = this.play.chooser.moves.length > 1;
    refill(this.node, [isOpen, this.asked, this.moves], () => {
      if (!isOpen) return null;
      if (this.moves) return this.moves.map((move) => this.row(move));
      const label = this.asked ? text("Thinking…") : text("Hint");
      return set(
        button(label, () => this.ask(), ".quiet.small"),
        { disabled: this.asked },
      );
    });
    set(this.node, { "data-listed": !!this.moves });
  }

  row({ move, picks, prospect }) {
    const { look, chooser } = this.play;
    const sorts = look.moves.get(move).picks.map(({ sort }) => sort);
    const words = [look.moveLabel(move), ...picks.map((pick, at) => look.worded(pick, sorts[at]))];
    const make = () => {
      chooser.clear();
      chooser.pick(move, ...picks);
    };
    return button([theirs(words.join(" ")), el("b", {}, prospect)], make, ".quiet.hinted");
  }
}
