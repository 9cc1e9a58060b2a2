// The end of a game, beside its last position: who won and why, the standings, and what to do next.

import { directionOf } from "./direction.js";
import { button, el, openDialog } from "./dom.js";
import { grid } from "./rules.js";
import { number, readNumber, text, titled } from "./words.js";

/** Winners first. The others follow by the last column in which the winners are ahead of them. */
function ranked(rows, winners) {
  const [best, rest] = [true, false].map((won) =>
    rows.filter((_, at) => winners.includes(at + 1) === won),
  );
  for (const column of [...rows[0].keys()].reverse()) {
    const figure = (row) => readNumber(String(row[column]));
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

function standings({ headings, rows, winners }) {
  const figures = ranked(rows, winners).map(([name, ...rest]) => [name, ...rest.map(number)]);
  const table = grid(headings.map(titled), figures);
  for (const row of [...table.querySelectorAll("tbody tr")].slice(0, winners.length))
    row.className = "won";
  return el(".standings", {}, table);
}

const sentences = (...all) =>
  all.filter(Boolean).map((one) => el("p", { dir: directionOf(one) }, one));

/** `next` is the place for the rematch. Where the standings have no room, a button opens them. */
export function resultPanel(visit, game, result) {
  // `instead` heads a game for one that cannot be lost, where a win is no news.
  const { reason, scores, decider, rows, fault, instead } = result;
  const log = { href: `/t/${visit.table}/game-${game}.jsonl`, download: true };
  const open = () =>
    openDialog(text("Standings"), standings(result), ...sentences(scores, decider));
  const heading = fault?.heading ?? (instead || result.text);
  const hasFigures = rows.length > 1 || rows[0]?.length > (instead ? 1 : 2); // More than a name and a result.
  const next = el("div");
  const node = el(
    "section.result",
    { "aria-label": text("Result") },
    el("h2", { role: "alert", dir: directionOf(heading) }, heading),
    !instead && scores && el("p.scores", { dir: directionOf(scores) }, scores),
    sentences(fault?.reason ?? (reason !== heading && reason), decider),
    fault && el("code", { dir: "ltr" }, [fault.place, fault.rule].filter(Boolean).join("\n")),
    hasFigures && standings(result),
    next,
    el(
      ".links",
      {},
      hasFigures && button(text("Standings"), open, ".quiet.opens-standings"),
      el("a.button.quiet", log, text("Download")),
      el("a.button.quiet", { href: "/" }, text("Another game")),
    ),
  );
  return { node, next };
}
