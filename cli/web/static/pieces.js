// One die, card or token as an element.

import { el, set, theirs } from "./dom.js";
import { spaced } from "./words.js";

// Which cells of a three by three grid have a pip.
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];
const SUITS = new Map([
  ["clubs", "♣"],
  ["diamonds", "♦"],
  ["hearts", "♥"],
  ["spades", "♠"],
]);
const INKS = new Map([
  ["red", "#c62839"],
  ["hearts", "#c62839"],
  ["diamonds", "#c62839"],
  ["blue", "#1c5fc4"],
  ["green", "#1b7f45"],
  ["yellow", "#a87900"],
  ["orange", "#c9560c"],
  ["purple", "#7b3fb5"],
  ["pink", "#c93384"],
  ["brown", "#7a4a24"],
  ["black", "#23201e"],
]);

const lower = (value) => String(value).toLowerCase();

/** The selector keeps phones from drawing a suit as an emoji. */
export const suitOf = (value) => SUITS.has(lower(value)) && `${SUITS.get(lower(value))}\ufe0e`;

export function drawPiece(look, piece, hidden) {
  const draw = { dice: die, cards: card, tokens: token }[look.family(piece)];
  return set(draw(look, piece, hidden), { role: "img", "aria-label": look.text(piece, hidden) });
}

export const cardBack = () => el("span.piece.card.back");

export const tokenFace = (shade) => el("span.piece.token", { "--hue": (355 + shade * 215) % 360 });

export function pipDie(count) {
  const pip = (cell) => el("i", { "--row": Math.floor(cell / 3) + 1, "--column": (cell % 3) + 1 });
  return el("span.piece.die.pips", {}, [...PIPS[count]].map(pip));
}

const pictured = (family, src) =>
  el(`span.piece.${family}.pictured`, {}, el("img", { src, alt: "", draggable: "false" }));

/** Text that shrinks with its longest word. */
function lettering(selector, value) {
  const text = spaced(value);
  const longest = Math.max(...text.split(" ").map((word) => [...word].length));
  return el(selector, { "--letters": Math.max(longest, text.length / 3) }, theirs(text));
}

function die(look, piece, hidden) {
  if (hidden) return el("span.piece.die.covered");
  const faces = look.faces(piece.kind);
  const hasPips = faces.every((face) => Number.isInteger(face) && face >= 0 && face < PIPS.length);
  let node;
  if (!("face" in piece)) node = el("span.piece.die.unrolled");
  else if (look.picture(piece)) node = pictured("die", look.picture(piece));
  else if (hasPips && piece.face > 0) node = pipDie(piece.face);
  else node = el("span.piece.die", {}, lettering("b", piece.face));
  const ink = INKS.get(lower(piece.face)) ?? INKS.get(lower(piece.kind));
  return ink ? set(node, { "--ink": ink }) : node;
}

function token(look, piece) {
  return look.picture(piece)
    ? pictured("token", look.picture(piece))
    : tokenFace(look.shade(piece.kind));
}

function card(look, piece) {
  const { kind, name, ...rest } = piece;
  // The column of a card list that the name was taken from tells nothing more.
  let facts = Object.entries(rest).filter(([, v]) => typeof v !== "string" || v !== name);
  if (name === undefined && !facts.length) return cardBack();
  if (look.picture(piece)) return pictured("card", look.picture(piece));
  const ink = facts.map(([, value]) => INKS.get(lower(value))).find(Boolean);
  const suit = facts.map(([, value]) => suitOf(value)).find(Boolean);
  const node = (...parts) => el("span.piece.card", ink ? { "--ink": ink } : {}, ...parts);
  const fact = ([key, value]) =>
    el("span.fact", {}, theirs(spaced(key)), el("b", {}, theirs(look.worded(value))));
  if (name !== undefined)
    return node(lettering("span.name", name), el("span.facts", {}, facts.map(fact)));
  if (suit && facts.length === 2) {
    const [, rank] = facts.find(([, value]) => !suitOf(value)) ?? facts[0];
    return node(el("span.corner", {}, lettering("b", rank), suit), el("span.suit", {}, suit));
  }
  // A colour is also written out, for those who cannot tell it by sight.
  const colour = facts.length > 1 && facts.find(([, value]) => INKS.has(lower(value)));
  facts = facts.filter((one) => one !== colour);
  if (facts.length > 2) return node(el("span.facts", {}, Object.entries(rest).map(fact)));
  const main = facts.map(([, value]) =>
    lettering(facts.length > 1 ? "b.half" : "b.main", look.worded(value)),
  );
  return node(main, colour && el("span.colour", {}, theirs(colour[1])));
}
