// The rules of a table's game, which come as plain data: how to play, and then the exact book.

import { directionOf } from "./direction.js";
import { ask, el, notify, openDialog, theirs } from "./dom.js";
import { Look } from "./look.js";
import { drawPiece, drawToken, endTexts } from "./pieces.js";
import { text } from "./words.js";

const auto = { dir: "auto" };

export async function openRules(visit) {
  try {
    const rules = await ask(`/t/${visit.table}/rules`);
    const { title, summary, blocks, sections, how = [], exact = true } = rules;
    const chapters = sections.map((one) => [el("h3", auto, one.heading), ...one.blocks.map(block)]);
    // The generated book is English, whatever the page is.
    const book = el(".book", exact ? { dir: "ltr", lang: "en" } : {}, blocks.map(block), chapters);
    const hasBoth = how.length > 0 && exact;
    const dialog = openDialog(
      title,
      el("p.lead", auto, summary),
      how.length > 0 && howToPlay(rules),
      hasBoth && el("h3.exact", {}, text("The exact rules")),
      book,
    );
    endTexts(dialog);
    stackWideTables(dialog);
  } catch (error) {
    notify(error.message);
  }
}

function howToPlay({ how, families, labels }) {
  const pieces = how.flatMap(({ parts }) => parts.filter((part) => part.piece));
  const look = new Look({ families, labels, pieces, moves: {}, zones: [], values: [] }, []);
  const drawn = (part) => {
    if (part.piece) return drawPiece(look, part.piece);
    return part.token ? drawToken(look, part.token, part.label) : part;
  };
  const paragraph = ({ example, parts, text: words }) => {
    const way = { dir: directionOf(words) };
    if (!example) return el("p", way, parts.map(drawn));
    // An example opens with its pictures, which are then large enough to study.
    const worded = parts.findIndex((part) => typeof part === "string" && part.trim());
    const split = worded < 0 ? parts.length : worded;
    const pictures = parts.slice(0, split).filter((part) => typeof part !== "string");
    return el(
      ".example",
      {},
      pictures.length > 0 && el(".pictures", {}, pictures.map(drawn)),
      el("p", way, parts.slice(split).map(drawn)),
    );
  };
  return el("section.how", { "aria-label": text("How to play") }, how.map(paragraph));
}

function block(part) {
  if (part.type === "table") return grid(part.columns, part.rows);
  if (part.type === "list") return el(part.ordered ? "ol" : "ul", {}, part.items.map(item));
  return el(part.type === "heading" ? "h4" : "p", auto, part.text);
}

const item = ({ term, text: words, blocks }) =>
  el("li", auto, term && el("b", {}, words ? `${term}: ` : term), words, blocks.map(block));

/** A table that is too wide for its place becomes a paragraph for each row. */
function stackWideTables(within) {
  const wide = [...within.querySelectorAll(".scrolls")].filter(
    (box) => box.scrollWidth > box.clientWidth,
  );
  for (const box of wide) box.classList.add("stacked");
}

export function grid(headings, rows) {
  const row = (tag) => (cells) =>
    el(
      "tr",
      {},
      cells.map((cell, at) =>
        el(tag, { "data-heading": cell !== "" && headings[at] }, theirs(cell)),
      ),
    );
  const table = el(
    "table",
    {},
    el("thead", {}, row("th")(headings)),
    el("tbody", {}, rows.map(row("td"))),
  );
  return el(".scrolls", {}, table);
}
