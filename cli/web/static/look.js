// What the rules say about a game's pieces, zones and values, ready to look up.

import { isSuit } from "./pieces.js";
import { cellName, listed, number, spaced, text, titled } from "./words.js";

export const keyOf = (value) => JSON.stringify(value);

export class Look {
  constructor(look, players) {
    Object.assign(this, look, { players });
    this.labels = new Map(Object.entries(look.labels ?? {}));
    this.families = new Map(Object.entries(look.families));
    this.moves = new Map(Object.entries(look.moves));
    this.catalogue = new Map(look.pieces.map((entry) => [keyOf(entry.piece), entry]));
    const written = look.pieces.filter(({ card }) => card?.says);
    this.kindsWithTexts = new Set(written.map(({ piece }) => piece.kind));
    this.zoneCells = this.cells(look.zones);
    this.sheet = look.values.find(({ name }) => name === "sheet:");
    this.valueCells = this.cells(look.values.filter((spec) => spec !== this.sheet));
    this.races = [...this.moves.values()].some(({ judged }) => judged); // Or once one is seen.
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

  /** The author's word for a word of the rules, or else that word. */
  label(word) {
    return this.labels.get(String(word)) ?? number(spaced(word));
  }

  /** Of a zone, a value or a pick. */
  named(spec) {
    return spec.label ?? this.label(spec.name);
  }

  moveLabel(name) {
    return titled(this.moves.get(name).label ?? name);
  }

  /** The moves that lie as tokens among the pieces of a zone. */
  tokensIn(zone) {
    return [...this.moves.keys()].filter((name) => this.moves.get(name).token === zone);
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

  /** Whether it is face up, and it or some other card of its kind has a text. */
  hasTexts(piece) {
    return !!this.card(piece) && this.kindsWithTexts.has(piece.kind);
  }

  /** For sorting: by suit, and then in the order of the rules. */
  compare(one, other) {
    const [a, b] = [one, other].map((piece) => this.order(piece));
    return a[0] - b[0] || a[1] - b[1];
  }

  /** A card without a name has a suit too, if one of its attributes is a suit or a colour. */
  order(piece) {
    const { order = [0, 0], card } = this.catalogue.get(keyOf(piece)) ?? {};
    const suit = card?.name === null && card.facts.find(([, value]) => isSuit(value));
    if (!suit) return order;
    return [this.pieces.findIndex((entry) => entry.piece[suit[0]] === suit[1]), order[1]];
  }

  teamOf(seat) {
    return this.teams.find(({ seats }) => seats.includes(seat));
  }

  /** The key of a zone or value. A team's goes by its players. */
  keyText({ spec, key }) {
    const team = spec.per_team && this.teams.find(({ name }) => name === key);
    if (team) return team.seats.map((seat) => this.players[seat - 1]).join(" & ");
    return spec.key_labels?.[key] ?? this.label(key);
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
    const kind = this.label(piece.kind);
    const told = this.catalogue.get(keyOf(piece))?.text;
    if (!told && piece.from) return this.blind(kind, piece.from);
    if ("face" in piece)
      return text("{kind} showing {face}", { kind, face: this.label(piece.face) });
    if (Object.keys(piece).length > 1) return /^\p{Nd}+$/u.test(told) ? `${kind} ${told}` : told;
    return hidden || !told ? text("hidden {kind}", { kind }) : kind;
  }

  /** Of a blind item of a list, which comes with its zone's name or its place in the list. */
  blind(kind, source) {
    const cell = this.zoneCells.get(source);
    if (!cell) return `${text("hidden {kind}", { kind })} ${number(source)}`;
    const zone = this.named(cell.spec) + (cell.key === null ? "" : ` ${this.keyText(cell)}`);
    const name = this.players[cell.seat - 1];
    return cell.seat
      ? text("hidden {kind} from {name}'s {zone}", { kind, name, zone })
      : text("hidden {kind} from the {zone}", { kind, zone });
  }

  /** A value or a pick, in a few words. */
  worded(value, sort) {
    if (value == null) return sort === "player" ? text("nobody") : "–";
    if (sort === "player") return this.players[value - 1];
    if (Array.isArray(value)) {
      const names = value.map((piece) => this.worded(piece));
      return names.some((name) => name.includes(" ")) ? listed(names) : names.join(" ");
    }
    if (typeof value === "boolean") return value ? text("yes") : text("no");
    if (typeof value === "number") return number(value);
    if (typeof value !== "object") return this.label(value);
    return "face" in value ? this.worded(value.face) : (this.card(value)?.name ?? this.text(value));
  }
}
