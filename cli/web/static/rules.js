// The rule book of a table's game, which comes as plain data.

import { ask, el, notify, openDialog } from "./dom.js";

const auto = { dir: "auto" };

export async function openRules(table) {
  try {
    const { title, summary, blocks, sections } = await ask(`/t/${table}/rules`);
    const chapters = sections.map((one) => [el("h3", auto, one.heading), ...one.blocks.map(block)]);
    openDialog(title, el(".book", {}, el("p.lead", auto, summary), blocks.map(block), chapters));
  } catch (error) {
    notify(error.message);
  }
}

function block(part) {
  if (part.type === "table") return grid(part.columns, part.rows);
  if (part.type === "list") return el(part.ordered ? "ol" : "ul", {}, part.items.map(item));
  return el(part.type === "heading" ? "h4" : "p", auto, part.text);
}

const item = ({ term, text, blocks }) =>
  el("li", auto, term && el("b", {}, text ? `${term}: ` : term), text, blocks.map(block));

export function grid(headings, rows) {
  const row = (tag) => (cells) =>
    el(
      "tr",
      {},
      cells.map((cell) => el(tag, auto, String(cell))),
    );
  const table = el(
    "table",
    {},
    el("thead", {}, row("th")(headings)),
    el("tbody", {}, rows.map(row("td"))),
  );
  return el(".scrolls", {}, table);
}
