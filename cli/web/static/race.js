// Where the cards lie in a race, kept so that a reload or a lost connection brings back the same.

const KEY = "race";
let latest = null; // Where storage is switched off, this still outlasts a lost connection.

export function keepRace(race, layout) {
  latest = { race, ...layout };
  try {
    sessionStorage.setItem(KEY, JSON.stringify(latest));
  } catch {}
}

export function keptRace(race) {
  try {
    latest ??= JSON.parse(sessionStorage.getItem(KEY));
  } catch {}
  return latest?.race === race ? latest : null;
}
