// What people read: sentences from the catalogue of their language, and names from the rules.

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

/** The page's language. It is set before the pages' modules load, and then stays. */
export const language = {
  code: "en",
  rtl: false,
  digits: "0123456789",
  messages: {},
  choices: { en: "English" },
};

/** A minus stays to the left of its number in any language. */
export const number = (value) =>
  (language.rtl && String(value).startsWith("-") ? "\u200e" : "") +
  String(value).replace(/\d/g, (digit) => language.digits[digit]);

/** A whole number as typed, in ASCII, Arabic or Persian digits or this language's. Else NaN. */
export function readNumber(typed) {
  const digits = ["0123456789", "٠١٢٣٤٥٦٧٨٩", "۰۱۲۳۴۵۶۷۸۹", language.digits].join("");
  const plain = typed
    .replace(/[\s\u200e\u200f]/g, "")
    .replace("−", "-")
    .replace(/\p{Nd}/gu, (digit) => (digits.includes(digit) ? digits.indexOf(digit) % 10 : digit));
  return /^[-+]?\d+$/.test(plain) ? Number(plain) : NaN;
}

/** Keeps a name from turning the words around it, where either runs from right to left. */
export function isolated(name) {
  const whole = String(name);
  if (whole.includes("\u2068")) return whole; // A list, whose names are isolated one by one.
  return language.rtl || RIGHT_TO_LEFT.test(whole) ? `\u2068${whole}\u2069` : whole;
}

const inserted = (value) => (typeof value === "number" ? number(value) : isolated(value));

const filled = (sentence, values) =>
  sentence.replace(/\{(\w+)\}/g, (_, name) => inserted(values[name]));

const entry = (key) => (Object.hasOwn(language.messages, key) ? language.messages[key] : null);

/** A whole sentence, whose `{named}` places are filled from `values`. */
export const text = (english, values = {}) => filled(entry(english) ?? english, values);

/** For English words that are translated in more than one way. */
export const textFor = (context, english, values = {}) =>
  filled(entry(`${context}\x04${english}`) ?? english, values);

/** The form that goes with `count`, which also fills `{count}`. */
export function plural(one, many, count, values = {}) {
  const forms = entry(one);
  const translated = forms?.[new Intl.PluralRules(language.code).select(count)] ?? forms?.other;
  return filled(translated ?? (Math.abs(count) === 1 ? one : many), { count, ...values });
}

/** Such as `Ana, Bo, Cy`. */
export const listed = (items) =>
  items.map(inserted).join(textFor("between the items of a list", ", "));

/** Such as `Ana, Bo and Cy`. */
export function joined(items) {
  if (items.length < 2) return listed(items);
  return text("{others} and {last}", { others: listed(items.slice(0, -1)), last: items.at(-1) });
}

export const spaced = (name) => String(name).replaceAll("_", " ");

export const titled = (name) => spaced(name).replace(/^./u, (first) => first.toUpperCase());

/** The name that the log gives one cell of a zone or value, such as `2.box[ones]`. */
export const cellName = (spec, seat, key) =>
  (spec.per_player ? `${seat}.` : "") + spec.name + (key == null ? "" : `[${key}]`);

export function playerCount({ min_players: least, max_players: most }) {
  if (least === most) return plural("{count} player", "{count} players", least);
  if (most >= 100) return text("{least} or more players", { least });
  return plural("{least} to {count} player", "{least} to {count} players", most, { least });
}
