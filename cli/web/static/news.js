// What has happened: the whole log, and above the buttons the little that matters just now.

import { directionOf } from "./direction.js";
import { el, fill, set } from "./dom.js";
import { text } from "./words.js";

const MOST_LOGGED = 200;
const MOST_PLAIN = 90; // Letters, which is two lines on a phone.
const MOST_SAID = 200;
const READING_TIME = (words) => 1500 + 55 * words.length;

// A line gives way only to one of its own weight or more, until there has been time to read it.
const [PLAIN, SAID, MINE] = [0, 1, 2];

export class News {
  constructor(seat) {
    Object.assign(this, { seat, lines: [], weight: PLAIN, until: 0, isFresh: true });
    this.node = el("p.news", { "aria-hidden": "true" }); // The log says it aloud.
    this.log = el("ol.log", { role: "log", "aria-label": text("What has happened"), tabindex: 0 });
  }

  /** The lines that follow belong to another step, and replace those that are shown. */
  begin(events = []) {
    this.isFresh = true;
    if (this.weight === PLAIN && events.some(({ text }) => text)) fill(this.node);
  }

  note({ event, from, text: words, tone, role, said, hold, player }) {
    if (!words) return;
    // The reason for someone else's mistake speaks of a card that is marked for them alone.
    if (role === "wrong" && player !== this.seat) return;
    this.log.append(
      el("li", { dir: directionOf(words), "data-tone": tone, "data-said": !!said }, words),
    );
    if (this.log.children.length > MOST_LOGGED) this.log.firstChild.remove();
    this.showEnd();
    const isAfterMistake = this.weight === MINE;
    if (this.isFresh && (hold || (isAfterMistake && event === "roll"))) this.until = 0;
    const isCost = isAfterMistake && from?.startsWith(`${this.seat}.`);
    if (role === "wrong") this.warn(words, 2 * READING_TIME(words));
    else if ((hold || isCost) && !this.isFresh) this.show(words, Math.max(this.weight, SAID));
    else if (role !== "ending") this.show(words, hold || (said && role !== "move") ? SAID : PLAIN);
  }

  showEnd() {
    this.log.scrollTop = this.log.scrollHeight;
  }

  /** Why a move of this player's was wrong, or is not allowed. */
  warn(words, time = READING_TIME(words)) {
    this.begin();
    this.show(words, MINE, time);
  }

  /** The player has read what is there, or has no more use for it. */
  release() {
    this.until = 0;
    this.begin();
    if (this.weight === MINE) fill(this.node);
  }

  show(words, weight, time = READING_TIME(words)) {
    const now = performance.now();
    if (weight < this.weight && (now < this.until || !this.isFresh)) return;
    const lines = this.isFresh || weight !== this.weight ? [words] : [...this.lines, words];
    while (lines.length > 1 && lines.join(" ").length > (weight ? MOST_SAID : MOST_PLAIN))
      lines.shift();
    Object.assign(this, { lines, weight, until: now + time, isFresh: false });
    const all = lines.join(" ");
    set(fill(this.node, el("span", { dir: directionOf(all) }, all)), {
      "data-weight": ["plain", "said", "mine"][weight],
    });
  }
}
