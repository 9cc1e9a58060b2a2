// The host's form: variants, options, seats and bots. It ends by opening the table.

import { ask, el, field, fill, openDialog, theirs } from "./dom.js";
import { myName, rememberSeat } from "./memory.js";
import { titled } from "./words.js";

const SPEEDS = [
  ["Relaxed", 0.6],
  ["Even", 1],
  ["Quick", 1.6],
  ["Lightning", 3],
];

export async function openSetup(game) {
  const changed = { options: {} }; // Only what the host sets, since a variant may set the rest.
  const name = nameInput();
  const settings = el(".fields");
  const problem = el("p.problem", { role: "alert" });
  let form = await ask(`/games/${game.key}`);
  const boxes = form.variants.map(({ name, chosen }) =>
    el("input", { type: "checkbox", value: name, checked: chosen, onchange: reported(reload) }),
  );
  const variants = () => boxes.filter((box) => box.checked).map((box) => box.value);

  function reported(action) {
    return (event) => {
      event.preventDefault();
      fill(problem);
      action().catch((error) => fill(problem, error.message));
    };
  }

  async function reload() {
    const asked = String(variants());
    const query = new URLSearchParams(["", ...variants()].map((name) => ["variant", name]));
    const fresh = await ask(`/games/${game.key}?${query}`);
    if (asked === String(variants())) fill(settings, fields((form = fresh), changed));
  }

  async function open() {
    const kept = ([key]) => form.options.some((option) => option.name === key);
    const { table, token } = await ask("/tables", {
      game: game.key,
      name: name.value,
      variants: variants(),
      options: Object.fromEntries(Object.entries(changed.options).filter(kept)),
      players: changed.players,
      seconds: changed.seconds,
      bot: botOf(form, changed),
      hints: changed.hints,
    });
    rememberSeat(table, token, form.title, name.value);
    location.assign(`/t/${table}`);
  }

  const choices = form.variants.map(({ name, help }, at) =>
    field(theirs(titled(name)), boxes[at], help),
  );
  openDialog(
    game.title,
    el("p.lead", {}, theirs(game.summary)),
    el(
      "form",
      { onsubmit: reported(open) },
      field("Your name", name),
      boxes.length > 0 && el("fieldset", {}, el("legend", {}, "Variants"), choices),
      fill(settings, fields(form, changed)),
      problem,
      el("button.primary", {}, "Open the table"),
    ),
  );
}

export const nameInput = () =>
  el("input", { value: myName(), required: true, dir: "auto", autocomplete: "nickname" });

function fields(form, changed) {
  const keep = (key) => (value) => (changed[key] = value);
  const [strategy, rest] = splitBot(form.bot);
  const speed = Number(rest.findLast((part) => part.startsWith("speed="))?.slice(6) ?? 1);
  const speeds = SPEEDS.some(([, value]) => value === speed)
    ? SPEEDS
    : [[`${speed}×`, speed], ...SPEEDS];
  const { min_players: min, max_players: max } = form;
  const seats = numberInput(changed.players ?? form.default_players, min, max, keep("players"));
  const strategies = [
    ...form.strategies.map((name) => [titled(name), name]),
    ...Object.entries(form.levels).map(([level, bot]) => [`Smart: ${level}`, bot]),
  ];
  if (!strategies.some(([, bot]) => bot === strategy))
    strategies.push([titled(strategy.replace(",effort=", ": effort ")), strategy]);
  const hints = el("input", {
    type: "checkbox",
    checked: changed.hints,
    onchange: () => (changed.hints = hints.checked),
  });
  return [
    form.options.length > 0 &&
      el(
        "fieldset",
        {},
        el("legend", {}, "Options"),
        form.options.map((one) => option(one, changed.options)),
      ),
    max > 1 &&
      el(
        "fieldset",
        {},
        el("legend", {}, "Table"),
        min < max && field("Players", seats, "Bots take the seats that stay free"),
        strategies.length > 1 &&
          field("Bots play", select(strategies, changed.strategy ?? strategy, keep("strategy"))),
        field("Bots' speed", select(speeds, changed.speed ?? speed, keep("speed"))),
        form.seconds > 0 &&
          field(
            "Seconds for a round",
            numberInput(changed.seconds ?? form.seconds, 1, 600, keep("seconds")),
          ),
      ),
    form.has_choices && field("Allow hints", hints, "Each player can ask for the best moves"),
  ];
}

/** What the form offers as one choice, which is a name and its effort, and the other settings. */
function splitBot(text) {
  const [name, ...settings] = text.split(",");
  const isEffort = (setting) => setting.startsWith("effort=");
  const choice = [name, ...settings.filter(isEffort)].join(",");
  return [choice, settings.filter((setting) => !isEffort(setting))];
}

function botOf(form, { strategy, speed }) {
  const [usual, settings] = splitBot(form.bot);
  const isWritten = form.strategies.includes(strategy);
  const dropped = [speed && "speed", isWritten && "for"];
  const kept = settings.filter((setting) => !dropped.includes(setting.split("=")[0]));
  return [strategy ?? usual, ...kept, ...(speed ? [`speed=${speed}`] : [])].join(",");
}

function option({ name, help, min, max, one_of: allowed, default: usual }, options) {
  const value = Object.hasOwn(options, name) ? options[name] : usual;
  const keep = (chosen) => (options[name] = chosen);
  let input;
  if (typeof usual === "boolean") {
    input = el("input", { type: "checkbox", checked: value, onchange: () => keep(input.checked) });
  } else if (allowed) {
    input = select(
      allowed.map((one) => [titled(one), one]),
      value,
      keep,
    );
  } else {
    input = numberInput(value, min, max, keep);
  }
  return field(theirs(titled(name)), input, help);
}

function numberInput(value, min, max, keep) {
  const oninput = (event) => keep(event.target.valueAsNumber);
  return el("input", { type: "number", value, min, max, required: true, oninput });
}

function select(choices, chosen, keep) {
  const onchange = (event) => keep(choices[event.target.selectedIndex][1]);
  const options = choices.map(([text, value]) =>
    el("option", { selected: value === chosen }, text),
  );
  return el("select", { onchange }, options);
}
