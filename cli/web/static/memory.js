// What this browser remembers: its player's name and language, and its seat at each table.

const fallback = new Map(); // Where storage is switched off, a seat lasts until the next reload.

function read(key) {
  try {
    return JSON.parse(localStorage.getItem(key)) ?? fallback.get(key);
  } catch {
    return fallback.get(key);
  }
}

function write(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    fallback.set(key, value);
  }
}

export const myName = () => read("name") ?? "";

export const myLanguage = () => read("language");

export const rememberLanguage = (code) => write("language", code);

/** Milliseconds within which a second tap on one spot is taken for part of the first. */
export const doubleTapTime = () => read("doubleTap") ?? 400;

export const myTables = () => read("tables") ?? {};

export function rememberSeat(table, token, title, name) {
  write("name", name);
  write("tables", { ...myTables(), [table]: { token, title, at: Date.now() } });
}

export function forgetSeat(table) {
  const { [table]: _, ...others } = myTables();
  write("tables", others);
}
