// What the rules say about a game's pieces, zones and values, ready to look up.

import { cellName, spaced } from "./words.js";

export const keyOf = (value) => JSON.stringify(value);

export class Look {
  constructor(look, players) {
    Object.assign(this, look, { players });
    this.families = new Map(Object.entries(look.families));
    this.moves = new Map(Object.entries(look.moves));
    this.catalogue = new Map(look.pieces.map((entry) => [keyOf(entry.piece), entry]));
    this.zoneCells = this.cells(look.zones);
    this.valueCells = this.cells(look.values);
    // Fetched now, so that no one's card comes up blank in the middle of a race.
    this.preloaded = look.pieces
      .filter(({ picture }) => picture)
      .map(({ picture }) => Object.assign(new Image(), { src: picture }));
  }

  cells(specs) {
    const seats = this.players.map((_, at) => at + 1);
    const cells = specs.flatMap((spec) =>
      (spec.per_player ? seats : [null]).flatMap((seat) =>
        (spec.keys.length ? spec.keys : [null]).map((key) => ({
          spec,
          seat,
          key,
          name: cellName(spec, seat, key),
        })),
      ),
    );
    return new Map(cells.map((cell) => [cell.name, cell]));
  }

  /** A piece of no known kind lies face down, and is drawn as a card. */
  family(piece) {
    return this.families.get(piece.kind) ?? "cards";
  }

  /** Each kind has a colour of its own within its family. */
  shade(kind) {
    const kin = [...this.families.keys()].filter(
      (name) => this.families.get(name) === this.families.get(kind),
    );
    return Math.max(0, kin.indexOf(kind));
  }

  /** What is printed on a card, or nothing if it is face down. */
  card(piece) {
    return this.catalogue.get(keyOf(piece))?.card;
  }

  /** For sorting: by suit, and then in the order of the rules. */
  compare(one, other) {
    const [a, b] = [one, other].map((piece) => this.catalogue.get(keyOf(piece))?.order ?? [0, 0]);
    return a[0] - b[0] || a[1] - b[1];
  }

  teamOf(seat) {
    return this.teams.find(({ seats }) => seats.includes(seat));
  }

  /** The key of a zone or value. A team's goes by its players. */
  keyText({ spec, key }) {
    const team = spec.per_team && this.teams.find(({ name }) => name === key);
    return team ? team.seats.map((seat) => this.players[seat - 1]).join(" & ") : spaced(key);
  }

  picture(piece) {
    return this.catalogue.get(keyOf(piece))?.picture;
  }

  faces(kind) {
    return this.pieces
      .filter(({ piece }) => piece.kind === kind && "face" in piece)
      .map(({ piece }) => piece.face);
  }

  /** The text alternative of a piece. */
  text(piece, hidden = false) {
    const kind = spaced(piece.kind);
    const text = this.catalogue.get(keyOf(piece))?.text;
    if (!text && piece.from) return `hidden ${kind} ${this.whence(piece.from)}`;
    if ("face" in piece) return `${kind} showing ${spaced(piece.face)}`;
    if (Object.keys(piece).length > 1) return /^\d+$/.test(text) ? `${kind} ${text}` : text;
    return hidden || !text ? `hidden ${kind}` : kind;
  }

  /** Of a blind item of a list, which comes with its zone's name or its place in the list. */
  whence(source) {
    const cell = this.zoneCells.get(source);
    if (!cell) return source;
    const name = spaced(cellName({ ...cell.spec, per_player: false }, null, cell.key));
    return `from ${cell.seat ? `${this.players[cell.seat - 1]}'s` : "the"} ${name}`;
  }

  /** A value or a pick, in a few words. */
  worded(value, sort) {
    if (value == null) return sort === "player" ? "nobody" : "–";
    if (sort === "player") return this.players[value - 1];
    if (Array.isArray(value)) {
      const names = value.map((piece) => this.worded(piece));
      return names.join(names.some((name) => name.includes(" ")) ? ", " : " ");
    }
    if (typeof value === "object") return String(value.name ?? value.face ?? this.text(value));
    return typeof value === "boolean" ? (value ? "yes" : "no") : spaced(value);
  }
}
