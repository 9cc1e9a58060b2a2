// A closer look, in a dialog, at what the felt has had to draw small or to fold away.

import { el, openDialog, theirs } from "./dom.js";
import { drawPiece, isBack } from "./pieces.js";
import { boxes, Values } from "./values.js";
import { number } from "./words.js";

const MOST_SHOWN = 200;

function spreadOut({ cell, position, title, visible }) {
  const { look } = position;
  const lying = position.zones.get(cell.name).filter(({ piece }) => piece);
  const pieces = lying.map(({ piece }) => piece).filter((piece) => visible || !isBack(piece));
  if (!cell.spec.stack) pieces.sort((one, other) => look.compare(one, other));
  return el(
    "section",
    {},
    el("span.caption", {}, theirs(title), el("b", {}, number(lying.length))),
    cell.spec.help && el("small", { dir: "auto" }, cell.spec.help),
    el(
      ".all",
      {},
      pieces.slice(0, MOST_SHOWN).map((piece) => drawPiece(look, piece)),
    ),
  );
}

export function openZone(zone) {
  openDialog(zone.label, el(".closer", {}, spreadOut(zone)));
}

export function openSeat({ name, number: seat, position, zones }) {
  const values = new Values(position, seat);
  values.draw();
  const sheet = el(".score-sheet", {}, boxes(position.sheet, seat));
  openDialog(
    name,
    el(
      ".closer",
      {},
      values.node,
      sheet,
      zones.filter(({ cell }) => !cell.spec.hidden).map(spreadOut),
    ),
  );
}
