// The end of a game: the standings, the tiebreak that decided, and what to do next.

import { el, openDialog } from "./dom.js";
import { grid } from "./rules.js";
import { titled } from "./words.js";

/** Winners first. The others follow by the last column in which the winners are ahead of them. */
function ranked(rows, winners) {
  const [best, rest] = [true, false].map((won) =>
    rows.filter((_, at) => winners.includes(at + 1) === won),
  );
  for (const column of [...rows[0].keys()].reverse()) {
    const figure = (row) => (/^-?\d+$/.test(row[column]) ? Number(row[column]) : NaN);
    const leads = best.flatMap((winner) =>
      rest.map((row) => Math.sign(figure(winner) - figure(row))),
    );
    const sign = leads.find(Boolean);
    if (sign && leads.every((lead) => lead === sign || lead === 0)) {
      return [...best, ...rest.sort((one, other) => sign * (figure(other) - figure(one)))];
    }
  }
  return [...best, ...rest];
}

export function openResult(visit, number, result, rematch) {
  const { text, scores, decider, headings, rows, winners } = result;
  const plain = (heading) => titled(heading.replace(/^sum\([^.()]+\.([^.() ]+)\)$/, "$1"));
  const standings = rows.length > 0 && grid(headings.map(plain), ranked(rows, winners));
  if (standings) {
    for (const row of [...standings.querySelectorAll("tbody tr")].slice(0, winners.length))
      row.className = "won";
  }
  const log = el(
    "a.button",
    { href: `/t/${visit.table}/game-${number}.jsonl`, download: true },
    "Download",
  );
  const dialog = openDialog(
    text,
    standings,
    scores && el("p.decider", {}, scores),
    decider && el("p.decider", {}, decider),
    el(".row", {}, rematch, log, el("a.button", { href: "/" }, "Another game")),
  );
  dialog.classList.add("result");
  return dialog;
}
