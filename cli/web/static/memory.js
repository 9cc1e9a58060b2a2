// What this browser remembers: its player's name, and the token of its seat at each table.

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

export const myTables = () => read("tables") ?? {};

export function rememberSeat(table, token, title, name) {
  write("name", name);
  write("tables", { ...myTables(), [table]: { token, title, at: Date.now() } });
}
