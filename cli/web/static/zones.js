// One zone on the felt: a pile that shows its top, or pieces spread out.

import { openZone } from "./closer.js";
import { arrange, el, fill, set, theirs } from "./dom.js";
import { keyOf } from "./look.js";
import { drawPiece, drawToken, isBack, isSuited } from "./pieces.js";
import { hueOf } from "./seats.js";
import { number, text } from "./words.js";

const MOST_SPREAD = { cards: 60, dice: 40, tokens: 14 }; // The count tells of the rest.
const MOST_FANNED = 10;
const [MOST_APART, MOST_OVERLAPPED] = [3, 5]; // Of playing cards that lie beside a player.
const MOST_REPEATED = 6; // Beyond this many cards, those that are alike lie on each other.

/** An item's element, made once. An item without a piece is a gap. */
export function nodeOf(item, look, hidden = false) {
  item.node ??= item.piece ? drawPiece(look, item.piece, hidden) : el("span.gap");
  return item.node;
}

/** Makes a piece a button while it has an action, and a picture again, to `read`, afterwards. */
export function offer(node, action, pressed = null, read = null) {
  const onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    if (!event.repeat) action();
  };
  set(node, {
    role: action ? "button" : "img",
    tabindex: action ? 0 : null,
    "aria-pressed": action && pressed !== null ? String(pressed) : null,
    onclick: action || read,
    onkeydown: action ? onkeydown : null,
  });
}

export class Zone {
  constructor(cell, position) {
    Object.assign(this, { cell, position, places: Infinity });
    const { spec, seat, key, name } = cell;
    const { look } = position;
    const keyed = key === null ? [] : [look.keyText(cell)];
    this.title = [look.named(spec), ...keyed].join(spec.per_team ? ": " : " ");
    this.label = seat
      ? text("{name}'s {zone}", { name: look.players[seat - 1], zone: this.title })
      : this.title;
    this.family = position.holdsCards(spec) ? "cards" : look.families.get(spec.holds[0]);
    this.visible = position.sees(name);
    this.isPile = spec.stack || (spec.seen_by === "nobody" && this.family === "cards");
    this.isMain = spec.picked || spec.seen_by === "owner" || spec.seen_by === "team";
    const cards = look.pieces.filter(({ piece }) => spec.holds.includes(piece.kind));
    const suited = cards.every(({ card }) => isSuited(card));
    // Numbers alone, like a rank and a suit, can be told from a small card.
    const plain = suited || cards.every(({ card }) => card?.name === null && card.facts.length < 2);
    const lettered = !plain && cards.every(({ card, picture }) => card?.name && !picture);
    this.isSorted = !spec.stack && spec.per_player && this.family === "cards";
    this.overlaps = suited && !this.isMain && (spec.per_player || spec.per_team);
    this.tokens = look.tokensIn(spec.name).map((move) => ({ move, node: drawToken(look, move) }));
    this.count = el("b");
    this.pieces = el(".pieces");
    const caption = el(
      "span.caption",
      { title: spec.help || null },
      theirs(this.title),
      this.count,
    );
    const opens = this.visible && this.family === "cards" && (this.isPile || !this.isMain);
    const opener = { type: "button", "aria-haspopup": "dialog", onclick: () => openZone(this) };
    this.node = el(
      `.zone.${this.family}`,
      { role: "group", "aria-label": this.label, "data-zone": name, "data-lettered": lettered },
      this.pieces,
      opens ? el("button.opener", opener, caption) : caption,
    );
  }

  /** `hand` says what tapping would do; see chooser.js. */
  draw(hand) {
    const { cell, position } = this;
    const { name } = cell;
    const { look } = position;
    const lying = position.zones.get(name);
    const size = lying.filter((item) => item.piece).length;
    const revealed = position.revealed.has(name);
    const { lie, shown } = this.layOut(lying, hand, revealed);
    const copies = this.copies(lie === "spread" && !hand.takesSets(name) ? lying : []);
    const items = copies.size ? [...copies.keys()] : shown;
    const sorts = copies.size || (this.isSorted && (this.visible || revealed) && lie === "spread");
    if (sorts) items.sort((one, other) => look.compare(one.piece, other.piece));
    const nodes = items.map((item) => nodeOf(item, look, !this.visible && isBack(item.piece)));
    arrange(this.pieces, [...this.tokens.map(({ node }) => node), ...nodes]);
    [...this.pieces.children].forEach((node, at) =>
      set(node, { "data-late": at >= this.places, "--late": at - this.places }),
    );
    for (const { move, node } of this.tokens) offer(node, hand.actionOnToken(move));
    let tapped = false;
    for (const item of items.filter((one) => one.piece)) {
      const action = hand.actionOn(cell, item);
      tapped ||= !!action;
      offer(item.node, action, hand.holds(name, item), hand.reader(cell, item));
      // Of cards that are alike, no one can say who played which.
      const isAlone = () =>
        !items.some((one) => one !== item && keyOf(one.piece) === keyOf(item.piece));
      const by = lie === "row" && isAlone() && position.playedBy.get(keyOf(item.piece));
      if (by) set(item.node, { "data-by": look.players[by - 1], "--hue": hueOf(by) });
      set(item.node, {
        "data-copies": copies.get(item) > 1 && number(copies.get(item)),
        "data-mark": position.marks.get(keyOf(item.piece)),
      });
    }
    // Under a lone card, a 1 would pass for its value.
    const isPlain = cell.seat === null && this.family === "cards" && lie === "spread" && size < 2;
    fill(this.count, !isPlain && theirs(number(size)));
    const isMine = cell.seat === null || cell.seat === position.seat;
    set(this.node, {
      hidden: !!cell.spec.hidden && !tapped && !revealed,
      "data-lie": lie,
      "data-depth": Math.min(size + this.tokens.length, 3),
      "data-hidden": items.every(({ piece }) => isBack(piece)) && !this.visible,
      "data-large": isMine && this.isMain && this.visible,
      "data-needed": tapped || revealed,
      "data-gaps": position.keepsGaps(name) && hand.look.races,
      "--shown": Math.max(1, items.length),
    });
  }

  /** Whether this player picks from it, and its cards are of a kind with texts. */
  get isToRead() {
    const { node, position, cell } = this;
    return (
      node.matches(":is([data-large], [data-needed]):not([hidden])") &&
      position.zones.get(cell.name).some(({ piece }) => position.look.hasTexts(piece))
    );
  }

  /** How the pieces lie, and which of them are drawn. The count tells of the rest. */
  layOut(lying, hand, revealed) {
    const { spec, name } = this.cell;
    if (revealed || hand.reachesInto(name, lying[0])) return { lie: "spread", shown: [...lying] };
    if (spec.row) return { lie: "row", shown: lying.slice(0, spec.row).reverse() };
    const faceUp = this.visible ? [] : lying.filter((item) => item.piece?.face_up === true);
    if (this.isPile && faceUp.every((item) => item === lying[0]))
      return { lie: "pile", shown: lying.slice(0, 1) };
    if (!this.visible && this.family === "cards") {
      const shown = lying.filter((item, at) => at < MOST_FANNED || faceUp.includes(item));
      return { lie: hand.from(name).length ? "spread" : "fan", shown };
    }
    if (this.overlaps && lying.length > MOST_APART)
      return { lie: "overlap", shown: lying.slice(-MOST_OVERLAPPED) };
    return { lie: "spread", shown: lying.slice(0, MOST_SPREAD[this.family]) };
  }

  /** The first of each card with the number like it, if there are many and some are alike. */
  copies(lying) {
    const { spec, name } = this.cell;
    const staysPut = this.position.look.races && this.position.keepsGaps(name);
    const cards = this.family === "cards" && this.visible && !spec.stack && !staysPut ? lying : [];
    const [firsts, found] = [new Map(), new Map()];
    for (const item of cards.filter((one) => one.piece)) {
      const first = firsts.get(keyOf(item.piece)) ?? item;
      firsts.set(keyOf(item.piece), first);
      found.set(first, (found.get(first) ?? 0) + 1);
    }
    const size = cards.filter((one) => one.piece).length;
    const most = this.isMain ? MOST_REPEATED : 1;
    return size > most && found.size < size ? found : new Map();
  }

  /** While it is pinned, a card that comes and finds no free place lies at the felt's edge. */
  pin(pinned) {
    const first = pinned && this.node.hasAttribute("data-gaps") && this.pieces.firstChild;
    const fitting = (room, one) => Math.max(1, Math.floor(room / one + 0.25));
    const gap = first && parseFloat(getComputedStyle(this.pieces).columnGap);
    const [{ width, height }, card] = [this.node, first || this.node].map((node) =>
      node.getBoundingClientRect(),
    );
    this.places = first
      ? fitting(width + gap, card.width + gap) * fitting(height, card.height + gap)
      : Infinity;
  }
}
