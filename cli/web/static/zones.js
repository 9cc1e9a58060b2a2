// One zone on the felt: a pile that shows its top, or pieces spread out.

import { arrange, el, fill, set, theirs } from "./dom.js";
import { keyOf } from "./look.js";
import { drawPiece, isSuited } from "./pieces.js";
import { spaced } from "./words.js";

const MOST_SPREAD = { cards: 60, dice: 40, tokens: 14 }; // The count tells of the rest.
const MOST_FANNED = 10;
const [MOST_APART, MOST_OVERLAPPED] = [3, 5]; // Of playing cards that lie beside a player.
const MOST_REPEATED = 6; // Beyond this many cards, those that are alike lie on each other.

const isBack = ({ piece }) => !!piece && Object.keys(piece).length === 1;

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
  constructor(cell, position, redraw) {
    Object.assign(this, { cell, position, opened: false });
    const { spec, seat, key, name } = cell;
    const { look } = position;
    const title = spaced(spec.name) + (key === null ? "" : `${spec.per_team ? ":" : ""} ${look.keyText(cell)}`);
    this.family = position.holdsCards(spec) ? "cards" : look.families.get(spec.holds[0]);
    this.visible = position.sees(name);
    this.isPile = spec.stack || (spec.seen_by === "nobody" && this.family === "cards");
    this.count = el("b");
    this.pieces = el(".pieces");
    const caption = el("span.caption", { title: spec.help || null }, theirs(title), this.count);
    this.isMain = spec.picked || spec.seen_by === "owner" || spec.seen_by === "team";
    const cards = look.pieces.filter(({ piece }) => spec.holds.includes(piece.kind));
    const suited = cards.every(({ card }) => isSuited(card));
    this.isSorted = !spec.stack && spec.per_player && suited && cards[0]?.card.name !== null;
    this.overlaps = suited && !this.isMain && (spec.per_player || spec.per_team);
    const opens = (this.isPile || this.overlaps) && this.visible;
    this.switch = opens && el("button.opener", { type: "button" }, caption);
    if (this.switch) this.switch.onclick = () => redraw((this.opened = !this.opened));
    const label = seat ? `${look.players[seat - 1]}'s ${title}` : title;
    const attributes = { role: "group", "aria-label": label, "data-zone": name };
    this.node = el(`.zone.${this.family}`, attributes, this.pieces, this.switch || caption);
  }

  /** `hand` says what tapping would do; see chooser.js. */
  draw(hand) {
    const { name, spec } = this.cell;
    const lying = this.position.zones.get(name);
    const size = lying.filter((item) => item.piece).length;
    const needsAll = hand.reachesInto(name, lying[0]);
    const { lie, shown } = this.layOut(lying, needsAll);
    const copies = this.copies(lie === "spread" && !hand.takesSets(name) ? lying : []);
    const items = copies.size ? [...copies.keys()] : shown;
    const { look } = this.position;
    const sorts = copies.size || (this.isSorted && this.visible && lie === "spread");
    if (sorts) items.sort((one, other) => look.compare(one.piece, other.piece));
    arrange(
      this.pieces,
      items.map((item) => nodeOf(item, look, !this.visible && isBack(item))),
    );
    for (const item of items.filter((one) => one.piece)) {
      offer(item.node, hand.actionOn(this.cell, item), hand.holds(name, item), hand.reader(item));
      set(item.node, { "data-copies": copies.get(item) > 1 && copies.get(item) });
    }
    fill(this.count, size);
    if (this.switch) set(this.switch, { "aria-expanded": String(this.opened) });
    set(this.node, {
      "data-lie": lie,
      "data-depth": Math.min(size, 3),
      "data-main": this.isMain,
      "--shown": Math.max(1, items.length),
    });
  }

  /** How the pieces lie, and which of them are drawn. The count tells of the rest. */
  layOut(lying, needsAll) {
    const { spec } = this.cell;
    if (needsAll || this.opened) return { lie: "spread", shown: [...lying] };
    if (spec.row) return { lie: "row", shown: lying.slice(0, spec.row).reverse() };
    const faceUp = this.visible ? [] : lying.filter((item) => item.piece?.face_up === true);
    if (this.isPile && faceUp.every((item) => item === lying[0]))
      return { lie: "pile", shown: lying.slice(0, 1) };
    if (!this.visible && this.family === "cards") {
      const shown = lying.filter((item, at) => at < MOST_FANNED || faceUp.includes(item));
      return { lie: "fan", shown };
    }
    if (this.overlaps && lying.length > MOST_APART)
      return { lie: "overlap", shown: lying.slice(-MOST_OVERLAPPED) };
    return { lie: "spread", shown: lying.slice(0, MOST_SPREAD[this.family]) };
  }

  /** The first of each card with the number like it, if there are many and some are alike. */
  copies(lying) {
    const cards = this.family === "cards" && this.visible && !this.cell.spec.stack ? lying : [];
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
}
