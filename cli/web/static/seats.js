// A player's place at the table.

import { openSeat } from "./closer.js";
import { el, fill, refill, set, theirs } from "./dom.js";
import { Values } from "./values.js";
import { text } from "./words.js";

const SPOKEN_FOR = 2600;

export const hueOf = (seat) => [38, 205, 345, 275, 95, 175, 15, 235][(seat - 1) % 8];

export function avatar(name, seat, bot) {
  const initial = bot ? "" : [...name][0].toUpperCase();
  return el(
    bot ? "span.avatar.bot" : "span.avatar",
    { "--hue": hueOf(seat), "aria-hidden": "true" },
    initial,
  );
}

export class Seat {
  constructor(number, position, zones) {
    Object.assign(this, { number, position, zones, name: position.look.players[number - 1] });
    this.plate = el("button.plate", { type: "button" });
    this.tag = el("span.tag"); // It lies on the edge and takes no room, so nothing moves for it.
    this.speech = el("p.speech", { "aria-hidden": "true" }); // The log says it aloud.
    this.values = new Values(position, number);
    this.progress = position.look.tracks.find((track) => !track.jumps.length);
    this.meter = this.progress && el(".meter", { "aria-hidden": "true" });
    this.node = el(
      number === position.seat ? "section.seat.mine" : "section.seat",
      { "aria-label": this.name, "data-seat": number, "--hue": hueOf(number) },
      el(".owner", {}, this.plate, this.values.node, this.meter),
      zones.map((zone) => zone.node),
      this.tag,
      this.speech,
    );
  }

  /** `person` is absent in a bot's seat. */
  draw({ person, awaited, won, lost }, hand) {
    const { number, position, name } = this;
    const isBot = !person || person.replaced || person.left;
    const pick = hand.actionOnPlayer(number);
    // The name's own direction decides at which end a long one is cut.
    refill(this.plate, isBot, () => [
      avatar(name, number, isBot),
      el("strong", { dir: "auto" }, name),
    ]);
    const tags =
      won || lost
        ? [won ? text("wins") : text("loses")]
        : [this.side(), this.state(person) || this.neighbour()].filter(Boolean);
    refill(this.tag, tags, () => tags.map(theirs));
    this.values.draw();
    if (this.progress) {
      const share = position.values.get(`${number}.${this.progress.value}`) / this.progress.goal;
      set(this.meter, { "--filled": Math.min(1, Math.max(0, share)) });
    }
    const onclick = ({ target }) => {
      if (target.closest(".piece[role=button], .zone button") || target.closest(".piece")?.onclick)
        return;
      if (pick) pick();
      else if (!hand.isRacing && !target.closest("[data-large]")) openSeat(this);
    };
    set(this.node, {
      onclick,
      "data-awaited": awaited,
      "data-out": position.out.has(number),
      "data-won": won,
      "data-pick": !!pick,
    });
  }

  side() {
    const { look, seat } = this.position;
    const team = look.teamOf(this.number);
    if (this.number === seat) return text("you");
    if (team?.seats.includes(seat)) return text("partner");
    const isUnnamed = team && look.teams.length === 2 && seat && /^team\d$/.test(team.label);
    if (isUnnamed) return !this.neighbour() && text("opponent"); // There is room for only one.
    return team && look.named(team);
  }

  /** As the rules' `left` and `right` do, it passes over those who are out. */
  neighbour() {
    const { look, seat, out } = this.position;
    if (!look.neighbours || !seat) return null;
    const seats = look.players.map((_, at) => ((seat + at) % look.players.length) + 1);
    const others = seats.filter((one) => one !== seat && !out.has(one));
    if (others.length < 2) return null;
    if (this.number === others[0]) return text("on your left");
    return this.number === others.at(-1) && text("on your right");
  }

  state(person) {
    const { out, resting } = this.position;
    if (out.has(this.number)) return resting.has(this.number) ? text("sits out") : text("out");
    if (person?.replaced || person?.left) return text("bot plays");
    return person && !person.here && text("away");
  }

  say(words, tone = "") {
    set(fill(this.speech, theirs(words)), { "data-tone": tone });
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.hush(), SPOKEN_FOR);
  }

  hush() {
    fill(this.speech);
  }
}
