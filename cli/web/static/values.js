// Figures on the table: the values of a seat or of everyone, and the score sheet.

import { el, refill, theirs } from "./dom.js";
import { suitOf } from "./pieces.js";
import { number } from "./words.js";

/** The values of one seat and its team, or with `null` the shared ones. One with keys becomes a strip. */
export class Values {
  constructor(position, seat) {
    this.position = position;
    const team = position.look.teamOf(seat)?.name;
    this.cells = [...position.look.valueCells.values()].filter(
      ({ spec, ...cell }) =>
        !spec.hidden && (spec.per_team ? cell.key === team : cell.seat === seat),
    );
    this.node = el(".values");
  }

  draw() {
    const { values } = this.position;
    const cells = this.cells.filter(({ name }) => values.has(name));
    const group = (spec) => {
      const own = cells.filter((cell) => cell.spec === spec).map((cell) => this.figure(cell));
      return spec.keys.length && !spec.per_team
        ? el(".strip", {}, el("small", {}, theirs(this.position.look.named(spec))), own)
        : own;
    };
    const specs = [...new Set(cells.map(({ spec }) => spec))];
    refill(
      this.node,
      cells.map(({ name }) => values.get(name)),
      () => specs.map(group),
    );
  }

  figure(cell) {
    const { look, values } = this.position;
    const { name, spec, key } = cell;
    const value = values.get(name);
    const isEmpty = value === null || value === spec.empty;
    const shown = [suitOf(value), look.worded(value, spec.sort)].filter(Boolean).join(" ");
    return el(
      "span.value",
      { "data-value": name, title: spec.help || null },
      el(
        "small",
        {},
        theirs(key === null || spec.per_team ? look.named(spec) : look.keyText(cell)),
      ),
      el("b", {}, theirs(isEmpty ? "–" : shown)),
    );
  }
}

/** A player's column of the score sheet, a box for each row. A box that can be filled is a button. */
export function boxes(rows, seat, hand = null) {
  return rows.map(({ row, label, entries }) => {
    const entry = entries[seat - 1];
    const offered = entry === null && hand?.actionOnRow(row);
    return el(
      offered ? "button.entry" : "span.entry",
      { "data-row": row, "data-filled": entry !== null, onclick: offered?.action },
      el("small", {}, theirs(label)),
      el("b", {}, theirs(entry === null ? (offered?.note ?? "") : number(entry))),
    );
  });
}

/** The named rows of the sheet of whoever has the turn, unless this player has a box to fill. */
export class Sheet {
  constructor(position) {
    Object.assign(this, { position, node: el(".score-sheet") });
  }

  draw(hand) {
    const { position } = this;
    const rows = position.sheet.filter(({ row }) => position.look.sheet.keys.includes(row));
    const offers = rows.map(({ row }) => hand.actionOnRow(row)?.note);
    const isMine = offers.some((note) => note !== undefined);
    const seat = (isMine ? position.seat : position.turn) ?? position.seat ?? 1;
    const whose = () => el("b.whose", {}, theirs(position.look.players[seat - 1]));
    refill(
      this.node,
      [rows, seat, offers],
      () => rows.length > 0 && [whose(), boxes(rows, seat, hand)],
    );
  }
}
