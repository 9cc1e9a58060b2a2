// The host's form: variants, options, seats and bots. It ends by opening the table.

import { nameInput } from "./company.js";
import { ask, el, field, fill, once, openDialog, theirs } from "./dom.js";
import { rememberSeat } from "./memory.js";
import { number, readNumber, text, titled } from "./words.js";

const SPEEDS = [
  [text("Relaxed"), 0.6],
  [text("Even"), 1],
  [text("Quick"), 1.6],
  [text("Lightning"), 3],
];
const LEVELS = {
  easy: text("Smart: easy"),
  normal: text("Smart: normal"),
  hard: text("Smart: hard"),
};

/** `entered` is what an earlier form for the same game gave back, before its file was edited. */
export async function openSetup(game, entered = { name: nameInput(), changed: { options: {} } }) {
  const { name, changed } = entered; // Only what the host sets, since a variant may set the rest.
  const settings = el(".fields");
  const problem = el("p.problem", { role: "alert", dir: "auto" });
  let form = await ask(`/games/${game.key}`);
  const boxes = form.variants.map(({ name, chosen }) =>
    el("input", { type: "checkbox", value: name, checked: chosen, onchange: reported(reload) }),
  );
  const variants = () => boxes.filter((box) => box.checked).map((box) => box.value);

  function reported(action) {
    return () => {
      fill(problem);
      return action().catch((error) => fill(problem, error.message).scrollIntoView(false));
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
    // This page lives on until the next has loaded, and again after the browser's Back.
    await new Promise((back) => addEventListener("pageshow", back, { once: true }));
  }

  const choices = form.variants.map(({ label, help }, at) => field(theirs(label), boxes[at], help));
  const dialog = openDialog(
    form.title,
    el("p.lead", { dir: "auto" }, form.summary),
    el(
      "form",
      { onsubmit: once(reported(open)) },
      field(text("Your name"), name),
      boxes.length > 0 && el("fieldset", {}, el("legend", {}, text("Variants")), choices),
      fill(settings, fields(form, changed)),
      problem,
      el(".submit", {}, el("button.primary", {}, text("Open the table"))),
    ),
  );
  return { dialog, entered };
}

function fields(form, changed) {
  const keep = (key) => (value) => (changed[key] = value);
  const [strategy, rest] = splitBot(form.bot);
  const speed = Number(rest.findLast((part) => part.startsWith("speed="))?.slice(6) ?? 1);
  const speeds = SPEEDS.some(([, value]) => value === speed)
    ? SPEEDS
    : [[`${number(speed)}×`, speed], ...SPEEDS];
  const { min_players: min, max_players: max } = form;
  const seats = numberInput(changed.players ?? form.default_players, min, max, keep("players"));
  const strategies = [
    ...form.strategies.map((name) => [form.strategy_labels[name], name]),
    ...Object.entries(form.levels).map(([level, bot]) => [LEVELS[level], bot]),
  ];
  if (!strategies.some(([, bot]) => bot === strategy))
    strategies.push([botLabel(strategy), strategy]);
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
        el("legend", {}, text("Options")),
        form.options.map((one) => option(one, changed.options)),
      ),
    max > 1 &&
      el(
        "fieldset",
        {},
        el("legend", {}, text("Table")),
        min < max && field(text("Players"), seats, text("Bots take the seats that stay free")),
        strategies.length > 1 &&
          field(text("Bots play"), select(strategies, changed.strategy ?? strategy, keep("strategy"))),
        field(text("Bots' speed"), select(speeds, changed.speed ?? speed, keep("speed"))),
        form.seconds > 0 &&
          field(
            text("Seconds for a round"),
            numberInput(changed.seconds ?? form.seconds, 1, 600, keep("seconds")),
          ),
      ),
    form.has_choices && field(text("Allow hints"), hints, text("Each player can ask for the best moves")),
  ];
}

function botLabel(bot) {
  const [name, effort] = bot.split(",effort=");
  return name === "smart" && effort
    ? text("Smart: effort {effort}", { effort: Number(effort) })
    : titled(bot);
}

/** What the form offers as one choice, which is a name and its effort, and the other settings. */
function splitBot(bot) {
  const [name, ...settings] = bot.split(",");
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

function option(about, options) {
  const { name, label, help, min, max, choices, default: usual } = about;
  const value = Object.hasOwn(options, name) ? options[name] : usual;
  const keep = (chosen) => (options[name] = chosen);
  let input;
  if (typeof usual === "boolean") {
    input = el("input", { type: "checkbox", checked: value, onchange: () => keep(input.checked) });
  } else if (choices.length) {
    input = select(choices, value, keep);
  } else {
    input = numberInput(value, min, max, keep);
  }
  return field(theirs(label), input, help);
}

/** Not a field of the type `number`, which shows and takes only ASCII digits in most browsers. */
function numberInput(value, min, max, keep) {
  function check() {
    const entered = readNumber(input.value);
    const fits = Number.isInteger(entered) && !(entered < min) && !(entered > max);
    input.setCustomValidity(fits ? "" : range(min, max));
    return entered;
  }
  const input = el("input.number", {
    value: number(value),
    inputmode: min >= 0 && "numeric", // Such a keyboard has no minus.
    dir: "ltr",
    oninput: () => keep(check()),
  });
  check();
  return input;
}

function range(least, most) {
  if (least !== undefined && most !== undefined)
    return text("Give a whole number from {least} to {most}.", { least, most });
  if (least !== undefined) return text("Give a whole number of at least {least}.", { least });
  if (most !== undefined) return text("Give a whole number of at most {most}.", { most });
  return text("Give a whole number.");
}

function select(choices, chosen, keep) {
  const onchange = (event) => keep(choices[event.target.selectedIndex][1]);
  const options = choices.map(([label, value]) =>
    el("option", { selected: value === chosen }, label),
  );
  return el("select", { onchange }, options);
}
