// A closer look, in a dialog, at what the felt has had to draw small or to fold away.

import { button, el, openDialog, theirs } from "./dom.js";
import { keyOf } from "./look.js";
import { drawPiece, endTexts, isBack } from "./pieces.js";
import { boxes, Values } from "./values.js";
import { number, text } from "./words.js";

const MOST_SHOWN = 200;

/** All that is printed on a card, large enough to read. */
export function reading(look, piece) {
  const { name, marks, facts, says } = look.card(piece);
  const told = facts.map(([key, value]) => `${look.label(key)} ${look.worded(value)}`);
  return [
    el("b", {}, theirs(name ?? look.text(piece))),
    ...(name === null ? [] : [marks, ...told]).filter(Boolean).map((one) => [" · ", theirs(one)]),
    says && el("span", {}, theirs(says)),
  ];
}

/** Each different card in full. With a `hand`, those that can be picked have a button. */
function writtenOut(items, { cell, position: { look } }, hand) {
  const different = new Map(items.map((item) => [keyOf(item.piece), item]));
  return [...different.values()].slice(0, MOST_SHOWN).map((item) => {
    const copies = items.filter(({ piece }) => keyOf(piece) === keyOf(item.piece)).length;
    const choose = ({ target }) => {
      target.closest("dialog").close();
      hand.actionOn(cell, item)?.();
    };
    return el(
      ".written",
      {},
      el("p", {}, reading(look, item.piece).flat()),
      copies > 1 && el("small", { dir: "ltr" }, `×${number(copies)}`),
      hand?.actionOn(cell, item) && button(text("Choose"), choose, ".primary"),
    );
  });
}

function spreadOut(zone, hand = null) {
  const { cell, position, title, visible } = zone;
  const { look } = position;
  const lying = position.zones.get(cell.name).filter(({ piece }) => piece);
  const items = lying.filter(({ piece }) => visible || !isBack(piece));
  if (!cell.spec.stack) items.sort((one, other) => look.compare(one.piece, other.piece));
  const hasText = ({ piece }) => look.hasTexts(piece);
  const isWritten = (item) => hasText(item) || (hand && look.card(item.piece));
  // A picture, and the order of a stack, are lost in a list.
  const drawn = items.filter(
    (item) => !isWritten(item) || (!hand && (cell.spec.stack || look.picture(item.piece))),
  );
  return el(
    "section",
    {},
    el("span.caption", {}, theirs(title), el("b", {}, theirs(number(lying.length)))),
    cell.spec.help && el("small", { dir: "auto" }, cell.spec.help),
    el(
      ".all",
      {},
      drawn.slice(0, MOST_SHOWN).map(({ piece }) => drawPiece(look, piece)),
    ),
    writtenOut(items.filter(isWritten), zone, hand),
  );
}

const open = (title, ...content) => endTexts(openDialog(title, el(".closer", {}, ...content)));

export function openZone(zone) {
  open(zone.label, spreadOut(zone));
}

/** The whole text of the cards in some zones, those that can be picked from first. */
export function openTexts(zones, hand) {
  const offers = ({ cell }) => Math.sign(hand.from(cell.name).length);
  const sorted = [...zones].sort((one, other) => offers(other) - offers(one));
  const sections = sorted.map((zone) => spreadOut(zone, hand));
  open(text("Read the cards"), sections);
}

export function openSeat({ name, number: seat, position, zones }) {
  const values = new Values(position, seat);
  values.draw();
  const sheet = el(".score-sheet", {}, boxes(position.sheet, seat));
  const shown = zones.filter(({ cell }) => !cell.spec.hidden).map((zone) => spreadOut(zone));
  open(name, values.node, sheet, shown);
}
