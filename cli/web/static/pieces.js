// One die, card or token as an element.

import { el, set, theirs } from "./dom.js";

// Which cells of a three by three grid have a pip.
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];
const FOOTED = "[data-copies], :has(.marks)";
const FOOT = 12; // Pixels of such a card that its state or its number of copies covers.
const MORE = 8; // Pixels that the sign of a text which has no room takes.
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

export const isSuit = (value) => SUITS.has(lower(value)) || INKS.has(lower(value));

export const isBack = (piece) => !!piece && Object.keys(piece).length === 1;

export function drawPiece(look, piece, hidden) {
  const draw = { dice: die, cards: card, tokens: token }[look.family(piece)];
  return set(draw(look, piece, hidden), { role: "img", "aria-label": look.text(piece, hidden) });
}

/** A move that lies on the table, such as a token to grab when no card will do. */
export function drawToken(look, move, label = look.moveLabel(move)) {
  const face = el("span", {}, lettering("b", label));
  return el("span.piece.move", { role: "img", "aria-label": label }, face);
}

export const cardBack = () => el("span.piece.card.back");

export const tokenFace = (shade) => el("span.piece.token", { "--hue": (355 + shade * 215) % 360 });

const fitsPips = (face) => Number.isInteger(face) && face >= 0 && face < PIPS.length;

/** Whether some die of the game shows this number in pips. */
export const showsPips = (look, face) =>
  face > 0 &&
  look.pieces.some(
    ({ piece, picture }) =>
      piece.face === face && !picture && look.faces(piece.kind).every(fitsPips),
  );

export function pipDie(count) {
  const pip = (cell) => el("i", { "--row": Math.floor(cell / 3) + 1, "--column": (cell % 3) + 1 });
  return el("span.piece.die.pips", {}, [...PIPS[count]].map(pip));
}

const pictured = (family, src) =>
  el(`span.piece.${family}.pictured`, {}, el("img", { src, alt: "", draggable: "false" }));

/** Ends each card's text with its last whole line, and marks the cards that do not tell all. */
export function endTexts(within) {
  const measured = [...within.querySelectorAll(".card > .rest")].map((rest) => {
    const [card, [terms, says]] = [rest.parentNode, rest.children];
    const room = rest.clientHeight - (card.matches(FOOTED) ? FOOT : 0);
    const line = parseFloat(getComputedStyle(says).lineHeight);
    const lines = says.offsetParent ? Math.floor((room - terms.offsetHeight) / line) : 0;
    const isUnread = !!says.textContent && lines < 1;
    const lacksTerms = terms.offsetHeight > Math.max(0, rest.clientHeight - (isUnread ? MORE : 0));
    const isShortened = [...card.querySelectorAll(".fact > *")].some(
      (part) => part.scrollWidth > part.clientWidth,
    );
    return { card, terms, says, lines, isUnread, lacksTerms, isShortened };
  });
  for (const { card, terms, says, lines, isUnread, lacksTerms, isShortened } of measured) {
    set(says, { "--lines": Math.max(1, lines), "data-unread": isUnread });
    set(terms, { "data-unread": lacksTerms });
    set(card, { "data-cut": isUnread || lacksTerms || isShortened });
  }
}

/** Text that shrinks with its longest word. */
function lettering(selector, text) {
  const longest = Math.max(...text.split(" ").map((word) => [...word].length));
  return el(selector, { "--letters": Math.max(longest, text.length / 3) }, theirs(text));
}

function die(look, piece, hidden) {
  if (hidden) return el("span.piece.die.covered");
  const hasPips = look.faces(piece.kind).every(fitsPips);
  let node;
  if (!("face" in piece)) node = el("span.piece.die.unrolled");
  else if (look.picture(piece)) node = pictured("die", look.picture(piece));
  else if (hasPips && piece.face > 0) node = pipDie(piece.face);
  // Among pips, a Persian nought would pass for a one.
  else if (hasPips) node = el("span.piece.die", {}, lettering("b", "0"));
  else node = el("span.piece.die", {}, lettering("b", look.worded(piece.face)));
  const ink = INKS.get(lower(piece.face)) ?? INKS.get(lower(piece.kind));
  return ink ? set(node, { "--ink": ink }) : node;
}

function token(look, piece) {
  return look.picture(piece)
    ? pictured("token", look.picture(piece))
    : tokenFace(look.shade(piece.kind));
}

/** Whether a card is no more than a rank and a suit, so that its corner tells it all. */
export function isSuited(printed) {
  const shown = printed?.name === null ? printed.facts : (printed?.parts ?? []);
  return shown.length === 2 && shown.some(([, value]) => suitOf(value));
}

function card(look, piece) {
  const printed = look.card(piece);
  if (!printed) return cardBack();
  const node = look.picture(piece) ? pictured("card", look.picture(piece)) : face(look, piece);
  if (printed.marks) node.append(el("span.marks", {}, theirs(printed.marks)));
  return set(node, { title: printed.says || printed.marks ? look.text(piece) : null });
}

function face(look, piece) {
  const [printed, hasTexts] = [look.card(piece), look.hasTexts(piece)];
  const { name, parts, says } = printed;
  let { facts } = printed;
  const values = [...parts, ...facts].map(([, value]) => value);
  const ink = values.map((value) => INKS.get(lower(value))).find(Boolean);
  const node = (...parts) => el("span.piece.card", ink ? { "--ink": ink } : {}, ...parts);
  const fact = ([key, value]) =>
    el("span.fact", {}, theirs(look.label(key)), el("b", {}, theirs(look.worded(value))));
  if (isSuited(printed) && !says) {
    const suit = values.map(suitOf).find(Boolean);
    const rank = values.slice(0, 2).find((value) => !suitOf(value)) ?? values[0];
    const corner = el("span.corner", {}, lettering("b", look.worded(rank)), suit);
    return node(corner, el("span.suit", {}, suit));
  }
  if (name !== null) {
    // Among cards with texts, words such as a type share one line, and noughts are left out.
    const isTerm = ([, value]) => hasTexts && typeof value === "string";
    const figures = facts.filter((one) => !isTerm(one));
    const telling = figures.filter(([, value], at) => !hasTexts || value !== 0 || at === 0);
    const terms = facts.filter(isTerm).map(([, value]) => look.worded(value));
    const rest = el(
      "span.rest",
      {},
      el("span.terms", { dir: "auto" }, terms.join(" · ")),
      el("span.says", { dir: "auto" }, says),
      el("span.more", {}, "…"),
    );
    return node(lettering("span.name", name), el("span.facts", {}, telling.map(fact)), rest);
  }
  // A colour is also written out, for those who cannot tell it by sight.
  const colour = facts.length > 1 && facts.find(([, value]) => INKS.has(lower(value)));
  facts = facts.filter((one) => one !== colour);
  if (facts.length > 2) return node(el("span.facts", {}, printed.facts.map(fact)));
  const main = facts.map(([, value]) =>
    lettering(facts.length > 1 ? "b.half" : "b.main", look.worded(value)),
  );
  return node(main, colour && el("span.colour", {}, theirs(look.label(colour[1]))));
}
