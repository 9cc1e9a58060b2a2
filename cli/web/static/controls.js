// The buttons for whatever cannot be tapped on the table itself, and a hint for what can.

import { button, el, set, theirs } from "./dom.js";
import { keyOf } from "./look.js";
import { suitOf } from "./pieces.js";
import { spaced, titled } from "./words.js";

const MOST_BUTTONS = 30;
const ONE_OF = { cards: "a card", dice: "a die", tokens: "a token" };

/** Plain data, so that the buttons are made anew only when they differ. */
export function choices(chooser) {
  const { open, look } = chooser;
  return [...new Set(open.map(({ move }) => move))].map((name) => {
    const moves = open.filter(({ move }) => move === name);
    const asked = chooser.asked(name);
    const about = { name, asked, help: look.moves.get(name).help };
    if (!asked) return about;
    if (moves[0].zones[chooser.picks.length]) {
      const confirms = asked.sort === "group" || chooser.held.length > 0;
      const sizes = new Set(moves.map((move) => chooser.next(move).length));
      return {
        ...about,
        size: sizes.size === 1 && [...sizes][0],
        tapped: look.family([chooser.next(moves[0])].flat()[0]),
        confirms,
        ready: !!chooser.confirmable(name),
      };
    }
    return {
      ...about,
      options: [
        ...new Map(moves.map((move) => [keyOf(chooser.next(move)), chooser.next(move)])).values(),
      ],
    };
  });
}

export function hint(chooser, offered) {
  const sofar = chooser.picks.map((pick, at) => {
    const { name, sort } = chooser.look.moves.get(chooser.name).picks[at];
    return `${spaced(name)} ${chooser.look.worded(pick, sort)}`;
  });
  if (sofar.length) return `${titled(chooser.name)}: ${sofar.join(", ")}, …`;
  const taps = offered
    .filter(({ tapped }) => tapped)
    .map(({ name, asked, tapped, size }) => {
      const several = size > 1 ? `${size} ${tapped}` : tapped;
      return `${titled(name)}: tap ${asked.sort === "group" ? several : ONE_OF[tapped]}.`;
    });
  return taps.join(" ") || "Your move.";
}

/** All that is printed on a card, large enough to read. */
export function reading(look, piece) {
  const { name, marks, facts, says } = look.card(piece);
  const told = facts.map(([key, value]) => `${spaced(key)} ${look.worded(value)}`);
  return [
    el("b", {}, theirs(name ?? look.text(piece))),
    ...(name === null ? [] : [marks, ...told]).filter(Boolean).map((one) => [" · ", theirs(one)]),
    says && el("span", {}, theirs(says)),
  ];
}

export function buttons(chooser, offered) {
  const alone = offered.length === 1 ? ".primary" : "";
  const made = offered.map(({ name, asked, help, confirms, ready, options }) => {
    const label = theirs(titled(name));
    if (options) return optionGroup(chooser, name, asked, options);
    if (!asked)
      return set(
        button(label, () => chooser.pick(name), alone),
        { title: help || null },
      );
    const confirm = () => chooser.pick(name, chooser.next(chooser.confirmable(name)));
    return confirms && set(button(label, confirm, ".primary"), { disabled: !ready });
  });
  const back = () => chooser.on.change(chooser.clear());
  return [made, chooser.picks.length > 0 && button("Back", back, ".quiet")];
}

function optionGroup(chooser, name, asked, options) {
  const whole = name.startsWith("choose ")
    ? titled(name)
    : `${titled(name)}: ${spaced(asked.name)}`;
  const title = chooser.picks.length ? titled(asked.name) : whole;
  const text = (option) =>
    [suitOf(option), chooser.look.worded(option, asked.sort)].filter(Boolean).join(" ");
  let inputs;
  if (options.length > MOST_BUTTONS) {
    const list = el(
      "select",
      { "aria-label": title },
      options.map((option) => el("option", {}, text(option))),
    );
    inputs = [
      list,
      button("Choose", () => chooser.pick(name, options[list.selectedIndex]), ".primary"),
    ];
  } else {
    inputs = options.map((option) =>
      button(theirs(text(option)), () => chooser.pick(name, option), ".option"),
    );
  }
  return el(
    ".options",
    { role: "group", "aria-label": title },
    el("span", {}, theirs(title)),
    inputs,
  );
}
