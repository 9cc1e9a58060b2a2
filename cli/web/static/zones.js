// One zone on the felt: a pile that shows its top, or pieces spread out.

import { arrange, el, fill, set, theirs } from "./dom.js";
import { drawPiece } from "./pieces.js";
import { spaced } from "./words.js";

const MOST_SPREAD = { cards: 60, dice: 40, tokens: 14 }; // The count tells of the rest.
const MOST_FANNED = 10;

/** An item's element, made once. An item without a piece is a gap. */
export function nodeOf(item, look, hidden = false) {
  item.node ??= item.piece ? drawPiece(look, item.piece, hidden) : el("span.gap");
  return item.node;
}

/** Makes a piece a button while it has an action, and a picture again afterwards. */
export function offer(node, action, pressed = null) {
  const onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    if (!event.repeat) action();
  };
  set(node, {
    role: action ? "button" : "img",
    tabindex: action ? 0 : null,
    "aria-pressed": action && pressed !== null ? String(pressed) : null,
    onclick: action || null,
    onkeydown: action ? onkeydown : null,
  });
}

export class Zone {
  constructor(cell, position, redraw) {
    Object.assign(this, { cell, position, opened: false });
    const { spec, seat, key, name } = cell;
    const { look } = position;
    const title = spaced(spec.name) + (key === null ? "" : ` ${spaced(key)}`);
    this.family = position.holdsCards(spec) ? "cards" : look.families.get(spec.holds[0]);
    this.visible = position.sees(name);
    this.isPile = spec.stack || (spec.seen_by === "nobody" && this.family === "cards");
    this.count = el("b");
    this.pieces = el(".pieces");
    const caption = el("span.caption", { title: spec.help || null }, theirs(title), this.count);
    this.switch = this.isPile && this.visible && el("button.opener", { type: "button" }, caption);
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
    const piled = this.isPile && !this.opened && !needsAll;
    const fanned = !piled && !this.visible && this.family === "cards" && !needsAll;
    const most = piled ? 1 : fanned ? MOST_FANNED : MOST_SPREAD[this.family];
    const shown = needsAll || this.opened ? lying : lying.slice(0, most);
    const isHidden = ({ piece }) => !this.visible && piece && Object.keys(piece).length === 1;
    arrange(
      this.pieces,
      shown.map((item) => nodeOf(item, this.position.look, isHidden(item))),
    );
    for (const item of shown.filter((one) => one.piece)) {
      offer(item.node, hand.actionOn(this.cell, item), hand.holds(name, item));
    }
    fill(this.count, size);
    if (this.switch) set(this.switch, { "aria-expanded": String(this.opened) });
    set(this.node, {
      "data-lie": piled ? "pile" : fanned ? "fan" : "spread",
      "data-depth": Math.min(size, 3),
      "data-main": spec.picked || spec.seen_by === "owner",
      "--shown": Math.max(1, shown.length),
    });
  }
}
