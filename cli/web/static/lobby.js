// Before a game: who has come, the link for friends, and the host's button to start.

import { joinForm } from "./company.js";
import { button, el, fill, refill, theirs } from "./dom.js";
import { drawPeople, invitation, leaveButton } from "./menu.js";
import { text } from "./words.js";

export class Lobby {
  constructor(visit) {
    this.visit = visit;
    this.seats = el("ol.company", { "aria-label": text("Seats") });
    this.next = el(".next");
    this.last = el(".next");
    const { about, table } = visit;
    const log = { href: `/t/${table}/game-${about.games}.jsonl` };
    fill(
      visit.stage,
      el(
        ".sheet",
        {},
        el("p.lead", {}, theirs(about.summary)),
        about.games > 0 &&
          el(
            "p.problem",
            {},
            text("The last game here could not be carried on."),
            " ",
            el("a", log, text("Download its log.")),
          ),
        this.seats,
        this.next,
        invitation(visit),
        this.last,
      ),
    );
    this.draw();
  }

  draw() {
    const { visit } = this;
    const { people, you, host, has_room: hasRoom } = visit.company;
    drawPeople(this.seats, visit);
    const starts = you && (you === host || visit.about.games > 0);
    const name = people[host - 1]?.name;
    // Someone who is typing their name must not lose it as others come and go.
    refill(this.next, you ? [starts, name] : hasRoom, () => {
      if (starts) return button(text("Start the game"), () => visit.start(), ".primary");
      if (you) return el("p", {}, text("Waiting for {name} to start.", { name }));
      if (hasRoom) return joinForm(visit);
      return el("p", {}, text("Every seat is taken, but you can watch."));
    });
    refill(this.last, !you, () => you && visit.about.max_players > 1 && leaveButton(visit));
  }

  close() {}
}
