// The buttons for whatever cannot be tapped on the table itself, and a hint for what can.

import { button, el, set, theirs } from "./dom.js";
import { keyOf } from "./look.js";
import { pipDie, showsPips, suitOf } from "./pieces.js";
import { listed, plural, text, titled } from "./words.js";

const MOST_BUTTONS = 24;
const FACE_PICKS = ["face", "pips"]; // A number that is picked under such a name is shown as a die.
const TAP_ONE = {
  cards: (move) => text("{move}: tap a card.", { move }),
  dice: (move) => text("{move}: tap a die.", { move }),
  tokens: (move) => text("{move}: tap a token.", { move }),
};
const TAP_SOME = {
  cards: (move) => text("{move}: tap cards.", { move }),
  dice: (move) => text("{move}: tap dice.", { move }),
  tokens: (move) => text("{move}: tap tokens.", { move }),
};
const TAP_SO_MANY = {
  cards: (move, n) =>
    plural("{move}: tap {count} card.", "{move}: tap {count} cards.", n, { move }),
  dice: (move, n) => plural("{move}: tap {count} die.", "{move}: tap {count} dice.", n, { move }),
  tokens: (move, n) =>
    plural("{move}: tap {count} token.", "{move}: tap {count} tokens.", n, { move }),
};

/** Plain data, so that the buttons are made anew only when they differ. */
export function choices(chooser) {
  const { open, look } = chooser;
  return [...new Set(open.map(({ move }) => move))].map((name) => {
    const moves = open.filter(({ move }) => move === name);
    const asked = chooser.asked(name);
    const { help, token } = look.moves.get(name);
    const about = { name, asked, help, token, label: look.moveLabel(name) };
    if (!asked) return { ...about, label: moves[0].label ?? about.label, note: moves[0].note };
    if (moves[0].zones[chooser.picks.length]) {
      const sizes = new Set(moves.map((move) => chooser.next(move).length));
      const ready = chooser.confirmable(name);
      const isHeld = moves.some((move) => move.zones[chooser.picks.length] === chooser.heldIn);
      return {
        ...about,
        size: sizes.size === 1 && [...sizes][0],
        tapped: look.family([chooser.next(moves[0])].flat()[0]),
        confirms: asked.sort === "group" || isHeld,
        ready: !!ready,
        note: ready?.note,
      };
    }
    if (moves.every((move) => chooser.picksRow(move) && chooser.actionOnRow(chooser.next(move))))
      return { ...about, onSheet: true };
    // What is said of a whole move belongs to its last pick.
    const option = (move) => ({
      pick: chooser.next(move),
      ...(move.picks.length === chooser.picks.length + 1 && { label: move.label, note: move.note }),
    });
    const options = new Map(moves.map((move) => [keyOf(chooser.next(move)), option(move)]));
    return { ...about, options: [...options.values()] };
  });
}

/** What to do now. `question` is the author's own for this decision. */
export function hint(chooser, offered, question) {
  const { look } = chooser;
  const sofar = chooser.picks.map((pick, at) => {
    const spec = look.moves.get(chooser.name).picks[at];
    return `${look.named(spec)} ${look.worded(pick, spec.sort)}`;
  });
  const taps = offered.map(({ label, asked, tapped, size, onSheet }) => {
    if (onSheet) return asked.prompt ?? text("{move}: tap a box.", { move: label });
    if (!tapped) return "";
    if (asked.prompt) return asked.prompt;
    if (asked.sort !== "group") return TAP_ONE[tapped](label);
    return size ? TAP_SO_MANY[tapped](label, size) : TAP_SOME[tapped](label);
  });
  const how = taps.filter(Boolean).join(" ");
  if (sofar.length) return `${look.moveLabel(chooser.name)}: ${listed([...sofar, "…"])} ${how}`;
  return question || how || text("Your move.");
}

const noted = (label, note) => [theirs(label), note && el("small.note", {}, theirs(note))];

export function buttons(chooser, offered, question) {
  const alone = offered.length === 1 ? ".primary" : "";
  const made = offered.map((choice) => {
    const { name, asked, help, label, note, token, confirms, ready, options } = choice;
    if (options) return optionGroup(chooser, choice, !!question && offered.length === 1);
    if (!asked) {
      const make = () => chooser.pick(name);
      return !token && set(button(noted(label, note), make, alone), { title: help || null });
    }
    const confirm = () => chooser.pick(name, chooser.next(chooser.confirmable(name)));
    return confirms && set(button(noted(label, note), confirm, ".primary"), { disabled: !ready });
  });
  // It keeps its place while there is nothing to take back, so that the other buttons keep theirs.
  const back = button(text("Back"), () => chooser.back(), ".quiet.take-back");
  const mayBeNeeded = chooser.begun || offered.some(({ confirms }) => confirms);
  // An author's question need not say what to tap, and without buttons there is room to.
  const isBare = question && offered.some(({ tapped }) => tapped) && !made.some(Boolean);
  const how = isBare && el("small", {}, hint(chooser, offered));
  return [made, how, mayBeNeeded && set(back, { disabled: !chooser.begun })];
}

/** If the prompt has `asked` for this already, the group's title is for screen readers alone. */
function optionGroup(chooser, { name, label, asked, options }, isAsked) {
  const { look } = chooser;
  const pick = look.named(asked);
  const whole = name.startsWith("choose ") ? label : `${label}: ${pick}`;
  const title = asked.prompt ?? (chooser.picks.length ? titled(pick) : whole);
  const words = ({ pick, label }) =>
    label ?? [suitOf(pick), look.worded(pick, asked.sort)].filter(Boolean).join(" ");
  const choose = (option) => chooser.pick(name, option.pick);
  let inputs;
  if (options.length > MOST_BUTTONS) {
    const entry = (option) => el("option", {}, words(option), option.note && ` (${option.note})`);
    const list = el("select", { "aria-label": title }, options.map(entry));
    inputs = [list, button(text("Choose"), () => choose(options[list.selectedIndex]), ".primary")];
  } else {
    const isFace = ({ pick, label, note }) => !label && !note && showsPips(look, pick);
    const areFaces = FACE_PICKS.includes(asked.name) && options.every(isFace);
    inputs = options.map((option) => {
      const make = () => choose(option);
      return areFaces
        ? set(button(pipDie(option.pick), make, ".option.face"), { "aria-label": words(option) })
        : button(noted(words(option), option.note), make, ".option");
    });
  }
  const heading =
    (!isAsked || chooser.picks.length > 0 || asked.prompt) && el("span", {}, theirs(title));
  return el(".options", { role: "group", "aria-label": title }, heading, inputs);
}
