// A player's place at the table, and the values that lie there or in the middle.

import { button, el, fill, refill, set, theirs } from "./dom.js";
import { suitOf } from "./pieces.js";
import { spaced } from "./words.js";

export const hueOf = (seat) => [38, 205, 345, 275, 95, 175, 15, 235][(seat - 1) % 8];

export function avatar(name, seat, bot) {
  const initial = bot ? "" : [...name][0].toUpperCase();
  return el(
    bot ? "span.avatar.bot" : "span.avatar",
    { "--hue": hueOf(seat), "aria-hidden": "true" },
    initial,
  );
}

/** The values of one seat and its team, or with `null` the shared ones. One with keys becomes a strip. */
export class Values {
  constructor(position, seat) {
    this.position = position;
    const team = position.look.teamOf(seat)?.name;
    this.cells = [...position.look.valueCells.values()].filter((cell) =>
      cell.spec.per_team ? cell.key === team : cell.seat === seat,
    );
    this.node = el(".values");
  }

  draw() {
    const { look, values } = this.position;
    const cells = this.cells.filter(({ name }) => values.has(name));
    const figure = ({ name, spec, key }) => {
      const value = values.get(name);
      const text =
        value === null
          ? "–"
          : [suitOf(value), look.worded(value, spec.sort)].filter(Boolean).join(" ");
      const attributes = { "data-value": name, title: spec.help || null };
      return el(
        "span.value",
        attributes,
        el("small", {}, theirs(spaced(spec.per_team ? spec.name : (key ?? spec.name)))),
        el("b", {}, theirs(text)),
      );
    };
    const group = (spec) => {
      const own = cells.filter((cell) => cell.spec === spec).map(figure);
      return spec.keys.length && !spec.per_team
        ? el(".strip", {}, el("small", {}, theirs(spaced(spec.name))), own)
        : own;
    };
    const specs = [...new Set(cells.map(({ spec }) => spec))];
    refill(
      this.node,
      cells.map(({ name }) => values.get(name)),
      () => specs.map(group),
    );
  }
}

export class Seat {
  constructor(number, position, zones) {
    Object.assign(this, { number, position, name: position.look.players[number - 1] });
    this.plate = el(".plate");
    this.speech = el("p.speech", { "aria-hidden": "true" }); // The log says it aloud.
    this.values = new Values(position, number);
    this.progress = position.look.tracks.find((track) => !track.jumps.length);
    this.meter = this.progress && el(".meter", { "aria-hidden": "true" });
    this.node = el(
      number === position.seat ? "section.seat.mine" : "section.seat",
      { "aria-label": this.name, "data-seat": number, "--hue": hueOf(number) },
      el(".owner", {}, this.plate, this.values.node, this.meter),
      el(
        ".holdings",
        {},
        zones.map((zone) => zone.node),
      ),
      this.speech,
    );
  }

  /** `person` is absent in a bot's seat. `replace` calls a bot in, and `pick` chooses this player. */
  draw({ person, awaited, won, replace, pick }) {
    const { number, position, name } = this;
    const out = position.out.has(number);
    const away = person && !person.here && !person.replaced;
    const mine = number === position.seat;
    const gone = out && (position.resting.has(number) ? "sits out" : "out");
    const state = gone || (away && "away") || (person?.replaced && "bot plays");
    const team = position.look.teamOf(number);
    const side = team?.seats.includes(position.seat) ? "partner" : team && spaced(team.name);
    const tag = [mine && !state ? "you" : !mine && side, state].filter(Boolean).join(", ");
    refill(this.plate, [tag, away && !!replace, won], () => [
      avatar(name, number, !person || person.replaced),
      el(
        "span.who",
        {},
        el("strong", {}, theirs(name)),
        (won || tag) && el("small", {}, theirs(won ? "wins" : tag)),
      ),
      away && replace && button("Let a bot play", replace, ".small"),
    ]);
    this.values.draw();
    if (this.progress) {
      const share = position.values.get(`${number}.${this.progress.value}`) / this.progress.goal;
      set(this.meter, { "--share": Math.min(1, Math.max(0, share)) });
    }
    set(this.node, { "data-awaited": awaited, "data-out": out, "data-won": won });
    set(this.plate, { onclick: pick || null, "data-pick": !!pick });
  }

  say(text, tone = "") {
    set(fill(this.speech, theirs(text)), { "data-tone": tone });
    clearTimeout(this.timer);
    this.timer = setTimeout(() => fill(this.speech), 2600);
  }
}
