// The list of people, in the lobby and in the menu, and all else that the menu holds.

import { shortName } from "./company.js";
import { button, el, field, notify, openDialog, refill, set } from "./dom.js";
import { languageMenu } from "./languages.js";
import { avatar } from "./seats.js";
import { listed, text } from "./words.js";

/** Asks before something that cannot be taken back. */
function confirming(question, detail, answer, action) {
  const yes = () => {
    dialog.close();
    action();
  };
  const dialog = openDialog(
    question,
    detail && el("p.lead", {}, detail),
    el(
      ".row.answers",
      {},
      button(text("Cancel"), () => dialog.close()),
      button(answer, yes, ".primary"),
    ),
  );
}

const isPlaying = (visit, number) => !visit.hasEnded && number <= (visit.about.game?.people ?? 0);

export function leaveButton(visit) {
  const detail = () => isPlaying(visit, visit.company.you) && text("A bot plays on in your seat.");
  const ask = () =>
    confirming(text("Leave this table?"), detail(), text("Leave"), () => visit.leave());
  return button(text("Leave the table"), ask, ".quiet");
}

function removeButton(visit, number, name) {
  const ask = () =>
    confirming(
      text("Remove {name}?", { name }),
      isPlaying(visit, number) && text("A bot plays on in their seat."),
      text("Remove"),
      () => visit.request({ type: "remove", name }),
    );
  return set(button(text("Remove"), ask, ".small"), {
    "aria-label": text("Remove {name}", { name }),
  });
}

function personRow(visit, person, number) {
  const { you, host, lineup } = visit.company;
  const { name, here, replaced } = person;
  const playing = isPlaying(visit, number);
  const roles = [
    number === you && text("you"),
    number === host && text("host"),
    !here && text("away"),
    playing && replaced && text("bot plays"),
    !playing && visit.about.game && lineup.includes(number) && text("in the next game"),
    !playing && here && !lineup.includes(number) && text("waiting for a seat"),
  ];
  const leads = you && you === host && number !== you;
  const isMissed = playing && !replaced && (!here || (leads && visit.waitedFor.includes(number)));
  const replace = () => visit.request({ type: "replace", seat: number });
  return el(
    "li",
    {},
    avatar(name, number, false),
    el("span.person", {}, shortName(name), el("small", {}, listed(roles.filter(Boolean)))),
    isMissed &&
      (leads || visit.about.game.seat) &&
      button(text("Let a bot play"), replace, ".small"),
    leads && removeButton(visit, number, name),
  );
}

/** Draws the people into a list, and in the lobby the bots after them. */
export function drawPeople(list, visit) {
  const { people, seats, lineup } = visit.company;
  const botRow = (name, at) =>
    el(
      "li.free",
      {},
      avatar(name, people.length + at + 1, true),
      el("span.person", {}, shortName(name), el("small", {}, text("until a friend comes"))),
    );
  refill(list, [visit.company, visit.waitedFor, visit.hasEnded], () => [
    people.map((person, at) => !person.left && personRow(visit, person, at + 1)),
    !visit.about.game && seats.slice(lineup.length).map(botRow),
  ]);
}

export function invitation({ about, table }) {
  if (about.max_players === 1) return null;
  const value = about.invitation || `${location.origin}/t/${table}`;
  const label = text("Link to this table");
  const link = el("input", { value, readonly: true, dir: "ltr", "aria-label": label });
  function copy() {
    link.select();
    // The newer clipboard API is withheld from a page on plain http.
    const isCopied = document.execCommand("copy");
    notify(isCopied ? text("The link is copied.") : text("Copy the selected link."));
  }
  return el(
    "section.invitation",
    {},
    el("p", {}, text("Friends join by this link.")),
    el(".row", {}, link, button(text("Copy"), copy)),
    about.invitation
      ? el("img", { src: `/t/${table}/qr.svg`, alt: text("The link as a QR code") })
      : el(
          "small",
          {},
          text("It works on this computer only. For phones, start the server like this:"),
          el("code", { dir: "ltr" }, "rules serve --lan"),
        ),
  );
}

export class Menu {
  constructor(visit) {
    this.visit = visit;
    this.people = el("ol.company", { "aria-label": text("People") });
    this.last = el(".row.answers");
    this.dialog = openDialog(
      text("This table"),
      field(text("Language"), languageMenu()),
      visit.about.max_players > 1 && this.people,
      this.last,
      invitation(visit),
    );
    this.draw();
  }

  draw() {
    const { visit } = this;
    const finished = visit.about.games - (visit.hasEnded ? 0 : 1);
    const href = `/t/${visit.table}/game-${finished}.jsonl`;
    drawPeople(this.people, visit);
    refill(this.last, [finished, visit.company.you], () => [
      finished > 0 && el("a.button", { href, download: true }, text("Download the last game")),
      visit.company.you && leaveButton(visit),
    ]);
  }
}
