// Before a game: who has come, the link for friends, and the host's button to start.

import { button, el, field, fill, notify, refill, theirs } from "./dom.js";
import { avatar } from "./seats.js";
import { nameInput } from "./setup.js";

export class Lobby {
  constructor(visit) {
    this.visit = visit;
    this.seats = el("ol.company", { "aria-label": "Seats" });
    this.next = el(".next");
    const { about, table } = visit;
    const log = el("a", { href: `/t/${table}/game-${about.games}.jsonl` }, "Download its log.");
    fill(
      visit.stage,
      el(
        ".sheet",
        {},
        el("p.lead", {}, theirs(about.summary)),
        about.games > 0 && el("p.problem", {}, "The last game here could not be carried on. ", log),
        this.seats,
        this.next,
        invitation(visit),
      ),
    );
    this.draw();
  }

  draw() {
    const { visit } = this;
    const { people, seats, you } = visit.company;
    const role = (person, seat) =>
      person
        ? [seat === you && "you", seat === 1 && "host", !person.here && "away"]
        : ["until a friend comes"];
    const row = (name, at) =>
      el(
        people[at] ? "li" : "li.free",
        {},
        avatar(name, at + 1, !people[at]),
        theirs(name),
        el(
          "small",
          {},
          role(people[at], at + 1)
            .filter(Boolean)
            .join(", "),
        ),
      );
    fill(this.seats, seats.map(row));
    const starts = you === 1 || (you && (!people[0].here || visit.about.games > 0));
    refill(this.next, [you, starts, visit.hasRoom], () => {
      if (starts)
        return button("Start the game", () => visit.request({ type: "start" }), ".primary");
      if (you) return el("p", {}, "Waiting for ", theirs(people[0].name), " to start.");
      return visit.hasRoom
        ? joinForm(visit)
        : el("p", {}, "Every seat is taken, but you can watch.");
    });
  }

  close() {}
}

export function joinForm(visit, joined) {
  const name = nameInput();
  const problem = el("p.problem", { role: "alert" });
  async function onsubmit(event) {
    event.preventDefault();
    const reason = await visit.join(name.value);
    if (reason) fill(problem, reason);
    else joined?.();
  }
  return el(
    "form",
    { onsubmit },
    field("Your name", name),
    problem,
    el("button.primary", {}, "Join"),
  );
}

export function invitation({ about, table }) {
  const value = about.invitation || `${location.origin}/t/${table}`;
  const link = el("input", { value, readonly: true, "aria-label": "Link to this table" });
  function copy() {
    link.select();
    // The newer clipboard API is withheld from a page on plain http.
    notify(document.execCommand("copy") ? "The link is copied." : "Copy the selected link.");
  }
  if (about.max_players === 1) return null;
  return el(
    "section.invitation",
    {},
    el("p", {}, "Friends join by this link."),
    el(".row", {}, link, button("Copy", copy)),
    about.invitation
      ? el("img", { src: `/t/${table}/qr.svg`, alt: "The link as a QR code" })
      : el(
          "small",
          {},
          "It works on this computer only. For phones, run ",
          el("code", {}, "rules serve --lan"),
          ".",
        ),
  );
}
