// What people read: sentences from the catalogue of their language, and names from the rules.

const ENGLISH = { code: "en", rtl: false, digits: "0123456789", messages: {} };
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

/** The page's language. It is set before any other module loads, and then stays. */
export const language = { ...ENGLISH };

export const number = (value) => String(value).replace(/\d/g, (digit) => language.digits[digit]);

/** Keeps a name from turning the words around it, where either runs from right to left. */
export const isolated = (name) =>
  language.rtl || RIGHT_TO_LEFT.test(name) ? `\u2068${name}\u2069` : String(name);

const filled = (sentence, values) =>
  sentence.replace(/\{(\w+)\}/g, (_, name) =>
    typeof values[name] === "number" ? number(values[name]) : isolated(values[name]),
  );

const entry = (english) =>
  Object.hasOwn(language.messages, english) ? language.messages[english] : null;

/** A whole sentence, whose `{named}` places are filled from `values`. */
export const text = (english, values = {}) => filled(entry(english) ?? english, values);

/** `{count}` is filled too. `language.forms` says which form each count below 200 takes. */
export function plural(one, many, count, values = {}) {
  const size = Math.abs(count);
  const translated = entry(one)?.[language.forms[size < 200 ? size : 100 + (size % 100)]];
  return filled(translated ?? (size === 1 ? one : many), { count, ...values });
}

export const joined = (names) =>
  new Intl.ListFormat(language.code === "en" ? "en-GB" : language.code).format(names.map(isolated));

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
