// Names from the rules and the log, as people read them.

export const spaced = (name) => String(name).replaceAll("_", " ");

export const titled = (name) => spaced(name).replace(/^./u, (first) => first.toUpperCase());

export const joined = (names) => new Intl.ListFormat("en-GB").format(names);

/** The name that the log gives one cell of a zone or value, such as `2.box[ones]`. */
export const cellName = (spec, seat, key) =>
  (spec.per_player ? `${seat}.` : "") + spec.name + (key == null ? "" : `[${key}]`);

export function playerCount({ min_players: least, max_players: most }) {
  if (least === most) return least === 1 ? "1 player" : `${least} players`;
  return most >= 100 ? `${least} or more players` : `${least} to ${most} players`;
}
