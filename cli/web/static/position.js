// The table as this page shows it. Events move it along so that each can be seen happening, and
// the server's word then settles it. An item is one piece that keeps its identity as it travels.

import { keyOf } from "./look.js";
import { isBack } from "./pieces.js";
import { cellName } from "./words.js";

const items = (pieces) => pieces.map((piece) => ({ piece }));

export class Position {
  constructor(look, game) {
    Object.assign(this, { look, seat: game.seat, turn: game.turn, out: new Set(game.out) });
    this.resting = new Set(game.resting);
    this.zones = new Map([...look.zoneCells.keys()].map((name) => [name, []]));
    this.values = new Map();
    this.dice = items(game.dice);
    this.revealed = new Set(); // Hidden zones that lie open for now.
    this.shown = []; // Pieces that have been shown apart from their zone.
    this.marks = new Map(); // What to point out about a piece, by its key.
    this.playedBy = new Map(); // The seat that each card of a trick came from, by its key.
    for (const event of game.events) if (event.event === "move") this.notePlayer(event);
    this.settle(game);
  }

  sees(name) {
    const { spec, seat, key } = this.look.zoneCells.get(name);
    const team = spec.seen_by === "team" && this.look.teamOf(this.seat);
    if (team) return spec.per_team ? team.name === key : team.seats.includes(seat);
    return spec.seen_by === "everyone" || (spec.seen_by === "owner" && seat === this.seat);
  }

  /** Cards in the middle leave gaps, or they would slide from under a finger in a race. */
  keepsGaps(name) {
    const { spec } = this.look.zoneCells.get(name);
    return !spec.stack && !spec.per_player && this.sees(name) && this.holdsCards(spec);
  }

  holdsCards(spec) {
    return spec.holds.some((kind) => this.look.families.get(kind) === "cards");
  }

  /** Between races too, cards keep their places until most have gone: people remember them. */
  closeGaps() {
    for (const [name, lying] of this.zones) {
      const left = lying.filter((item) => item.piece);
      if (!this.look.races || left.length * 2 < lying.length) this.zones.set(name, left);
    }
  }

  settle({ zones, values }) {
    for (const [name, value] of Object.entries(values)) this.values.set(name, value);
    for (const [name, pieces] of Object.entries(zones)) this.lay(name, pieces);
  }

  /** The score sheet's rows, each with its entries by seat. Numbered rows come as they are filled. */
  get sheet() {
    const { sheet: spec, players } = this.look;
    if (!spec) return [];
    const rowOf = ([name, value]) => value !== null && name.match(/^\d+\.sheet:\[(.*)\]$/)?.[1];
    const filled = [...this.values].map(rowOf).filter((row) => row && !spec.keys.includes(row));
    return [...spec.keys, ...[...new Set(filled)].sort((one, other) => one - other)].map((row) => ({
      row,
      label: this.look.keyText({ spec, key: row }),
      entries: players.map((_, at) => this.values.get(cellName(spec, at + 1, row)) ?? null),
    }));
  }

  /** Lays open what the rules show: a zone where it lies, and other pieces in the middle. */
  reveal({ zone, value, pieces = [value].flat().filter((one) => one?.kind) }) {
    if (!this.zones.has(zone)) this.shown = [...this.shown, ...pieces];
    else if (!this.sees(zone) && pieces.length) {
      this.lay(zone, pieces);
      this.revealed.add(zone);
    }
  }

  /** Turns back over what was revealed. A table does not do people's remembering. */
  cover() {
    for (const name of this.revealed) {
      const { top } = this.look.zoneCells.get(name).spec;
      const covered = ({ piece }, at) =>
        piece.face_up === true || (top && at === 0) ? piece : { kind: piece.kind };
      this.lay(name, this.zones.get(name).map(covered));
    }
    this.revealed.clear();
    this.shown = [];
  }

  /** The order and the gaps of the cards in the middle. */
  get places() {
    const kept = [...this.zones].filter(([name]) => this.keepsGaps(name));
    return kept.map(([name, lying]) => [name, lying.map(({ piece }) => piece)]);
  }

  /** Puts the cards that are still there back into the `places` that they had. */
  restore(places) {
    for (const [name, pieces] of places.filter(([name]) => this.zones.has(name))) {
      const now = this.zones.get(name).map(({ piece }) => piece);
      this.zones.set(name, items(pieces));
      this.lay(name, now);
    }
  }

  /** Makes a zone hold just these pieces. Those that are there already stay the same items. */
  lay(name, pieces) {
    const { spec } = this.look.zoneCells.get(name);
    const before = this.zones.get(name);
    const spare = new Map();
    for (const item of [...before].reverse()) {
      const key = keyOf(item.piece);
      if (!spare.get(key)?.push(item)) spare.set(key, [item]);
    }
    const wanted = pieces.map((piece) => spare.get(keyOf(piece))?.pop() ?? { piece });
    if (spec.stack || (spec.per_player && this.holdsCards(spec))) {
      this.zones.set(name, wanted);
      return;
    }
    const [staying, known] = [new Set(wanted), new Set(before)];
    for (const item of before.filter((one) => one.piece && !staying.has(one)))
      this.remove(name, item);
    for (const item of wanted.filter((one) => !known.has(one))) this.add(name, item);
  }

  remove(name, item) {
    const lying = this.zones.get(name);
    lying.splice(lying.indexOf(item), 1, ...(this.keepsGaps(name) ? [{ piece: null }] : []));
  }

  add(name, item, toBottom) {
    const lying = this.zones.get(name);
    const gap = lying.findIndex((one) => !one.piece);
    if (gap >= 0) lying[gap] = item;
    else if (this.look.zoneCells.get(name).spec.stack && !toBottom) lying.unshift(item);
    else lying.push(item);
  }

  notePlayer({ from, to, pieces }) {
    if (!this.look.zoneCells.get(to)?.spec.row) return;
    const seat = this.look.zoneCells.get(from)?.seat;
    for (const piece of pieces) this.playedBy.set(keyOf(piece), seat);
  }

  /** For each piece, the item that left (if it was not new) and the item that arrived. */
  move({ from, to, pieces, bottom }) {
    const { spec } = this.look.zoneCells.get(to) ?? {};
    return pieces.map((piece) => {
      const lying = this.zones.get(from)?.filter((item) => item.piece) ?? [];
      const left =
        lying.find((item) => keyOf(item.piece) === keyOf(piece)) ??
        lying.find((item) => isBack(item.piece)) ??
        lying[0];
      if (left) this.remove(from, left);
      const shown =
        spec &&
        (this.sees(to) || this.revealed.has(to) || (spec.top && !bottom) || piece.face_up === true);
      const arrived = { piece: shown ? piece : { kind: piece.kind } };
      if (spec) this.add(to, arrived, bottom);
      return { piece, left, arrived };
    });
  }

  /** A piece takes on another state. In a hidden zone it may turn from a back, or into one. */
  change({ zone, before, after }) {
    const lying = this.zones.get(zone);
    const alike = lying.findIndex(({ piece }) => keyOf(piece) === keyOf(before));
    const at = alike < 0 ? lying.findIndex(({ piece }) => isBack(piece)) : alike;
    const shown = this.sees(zone) || after.face_up === true;
    if (at >= 0) lying[at] = { piece: shown ? after : { kind: after.kind } };
  }

  /** For the next game of a match. */
  clear() {
    for (const name of this.zones.keys()) this.zones.set(name, []);
    this.dice = [];
  }

  /** The items that were rolled. `chosen` are the ones that the roller had picked, if any. */
  roll({ faces, kinds, zones }, chosen = []) {
    const rolled = items(
      faces.map((face, at) => (face === null ? { kind: kinds[at] } : { kind: kinds[at], face })),
    );
    const loose = rolled.filter((_, at) => !zones[at]);
    if (loose.length) this.dice = loose;
    for (const name of new Set(zones.filter(Boolean))) {
      const [lying, picked] = [this.zones.get(name), chosen.map(keyOf)];
      const wasPicked = ({ piece }) =>
        picked.includes(keyOf(piece)) && picked.splice(picked.indexOf(keyOf(piece)), 1);
      const dice = [...new Set([...lying.filter(wasPicked), ...lying])].filter(
        ({ piece }) => piece,
      );
      const landed = rolled.filter((_, at) => zones[at] === name);
      landed.sort((one, other) => one.piece.face - other.piece.face || 0);
      landed.forEach((item, at) =>
        lying.splice(dice[at] ? lying.indexOf(dice[at]) : lying.length, 1, item),
      );
    }
    return rolled;
  }
}
