// The people at a table: joining it, who plays next, and a bot for someone who is away or idle.
//
// `rematch` and `standIn` give nodes for the game to mount. Each call draws its node afresh.

import { button, el, field, fill, once, openDialog, refill, theirs } from "./dom.js";
import { myName } from "./memory.js";
import { joined, text } from "./words.js";

export const nameInput = () =>
  el("input", { value: myName(), dir: "auto", autocomplete: "nickname" });

export function joinForm(visit, then) {
  const name = nameInput();
  const problem = el("p.problem", { role: "alert" });
  const onsubmit = once(async () => {
    const reason = await visit.join(name.value);
    if (reason) fill(problem, reason);
    else then?.();
  });
  return el(
    "form",
    { onsubmit },
    field(text("Your name"), name),
    problem,
    el("button.primary", {}, text("Join")),
  );
}

export function offerSeat(visit) {
  const lead = visit.hasEnded
    ? text("This game is over. You can have a seat in the rematch.")
    : text("This one has begun. You can watch it, and have a seat in the rematch.");
  const dialog = openDialog(
    text("Join the next game"),
    el("p.lead", {}, lead),
    joinForm(visit, () => dialog.close()),
  );
}

/** What someone who has no seat in this game is told, or offered. */
function forOnlooker(visit, classes) {
  const { you, lineup, has_room: hasRoom } = visit.company;
  if (lineup.includes(you)) return el("p.in", {}, text("You are in the next game."));
  if (you) return el("p", {}, text("You play as soon as a seat is free."));
  if (hasRoom) return button(text("Join the next game"), () => offerSeat(visit), classes);
  return el("p", {}, text("Every seat is taken, but you can watch."));
}

const nodes = new WeakMap();

/** One node for each game on the page and each purpose. */
function nodeOf(visit, purpose) {
  if (!nodes.has(visit.about)) nodes.set(visit.about, {});
  return (nodes.get(visit.about)[purpose] ??= el(`.${purpose}`));
}

export function rematch(visit) {
  const node = nodeOf(visit, "rematch");
  refill(node, [visit.company, visit.nextGame], () =>
    visit.nextGame ? nextGameBegan(visit) : whoPlaysNext(visit),
  );
  return node;
}

function nextGameBegan(visit) {
  const name = visit.nextGame.startedBy;
  const news = name
    ? text("{name} has started the next game.", { name })
    : text("The next game has begun.");
  return [
    el("p", { role: "status" }, news),
    button(text("Go to it"), () => visit.goToNextGame(), ".primary"),
  ];
}

function whoPlaysNext(visit) {
  const { people, seats, you, lineup } = visit.company;
  const away = people.filter(({ here, left }) => !here && !left).map(({ name }) => name);
  const who = [
    seats.length > 1 && text("Next game: {names}.", { names: joined(seats) }),
    away.length > 0 && text("Away, and left out: {names}.", { names: joined(away) }),
  ];
  const isSeated = you && you <= visit.about.game.people;
  return [
    el("p", {}, who.filter(Boolean).join(" ")),
    !(isSeated && lineup.includes(you)) && forOnlooker(visit, ".primary"),
    you && button(text("Rematch"), () => visit.start(), ".primary"),
  ];
}

/** `awaited` are the seats that the game waits for. */
export function standIn(visit, awaited) {
  const node = nodeOf(visit, "stand-in");
  const { people, you, host } = visit.company;
  const { seat: mine, people: seated } = visit.about.game;
  const isReplaced = !!mine && !!people[mine - 1]?.replaced;
  const mayAsk = (mine || (you && you === host)) && !awaited.includes(mine);
  const isMissed = (seat) => {
    const person = seat <= seated && people[seat - 1];
    return person && !person.replaced && (!person.here || visit.isIdle);
  };
  const missed = mayAsk && !visit.held.length ? awaited.filter(isMissed) : [];
  const offer = (seat) =>
    button(
      text("Let a bot play for {name}", { name: people[seat - 1].name }),
      () => visit.request({ type: "replace", seat }),
      ".small",
    );
  refill(node, [visit.hasEnded, isReplaced, missed, !mine && visit.company], () => {
    if (visit.hasEnded) return null;
    if (isReplaced)
      return [
        el("p", {}, text("A bot plays for you.")),
        button(text("Take over"), () => visit.request({ type: "resume" }), ".small.primary"),
      ];
    return [!mine && forOnlooker(visit, ".small"), missed.map(offer)];
  });
  return node;
}

/** A name that is cut short keeps its beginning, whichever way it is written. */
export const shortName = (name) => el("span.short-name", {}, theirs(name));

/** What has changed between two lists of people, for those who are watching the game. */
export function comingsAndGoings(before, after) {
  const members = ({ people }) => people.filter(({ left }) => !left).map(({ name }) => name);
  const come = members(after).find((name) => !members(before).includes(name));
  const gone = members(before).find((name) => !members(after).includes(name));
  if (gone) return text("{name} has left.", { name: gone });
  if (!come) return null;
  if (after.you && !before.you) return text("You are in the next game.");
  return text("{name} has joined, and is in the next game.", { name: come });
}
