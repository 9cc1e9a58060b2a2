// The button that asks for a hint, and then the best few moves, each of which a tap makes.

import { button, el, notify, refill, theirs } from "./dom.js";
import { text } from "./words.js";

export class Hints {
  constructor(play) {
    this.play = play;
    this.button = button(text("Hint"), () => this.ask(), ".quiet.small.ask-hint");
    this.list = el(".hints", { "aria-live": "polite" });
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

  get isOpen() {
    return this.play.chooser.moves.length > 1;
  }

  /** Whether hints are in view, or on their way. */
  get isShown() {
    return this.isOpen && (this.asked || !!this.moves);
  }

  get mayAsk() {
    return this.isOpen && !this.isShown && !this.play.chooser.begun;
  }

  draw() {
    const { isShown, moves } = this;
    const rows = () => moves?.map((move) => this.row(move)) ?? el("p", {}, text("Thinking…"));
    refill(this.list, [isShown, moves], () => isShown && rows());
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
