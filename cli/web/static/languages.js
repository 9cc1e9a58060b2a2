// Which language this page is in: the one that was chosen from the menu, or else the browser's.

import { el } from "./dom.js";
import { myLanguage, rememberLanguage } from "./memory.js";
import { language, text } from "./words.js";

export async function loadLanguage() {
  const chosen = myLanguage();
  const headers = chosen ? { "Accept-Language": chosen } : {};
  const response = await fetch("/words", { headers }).catch(() => null);
  Object.assign(language, await response?.json().catch(() => null));
  Object.assign(document.documentElement, {
    lang: language.code,
    dir: language.rtl ? "rtl" : "ltr",
  });
}

/** Each language goes by its own name, so that it is found from a page that one cannot read. */
export function languageMenu() {
  const option = ([code, name]) =>
    el("option", { value: code, lang: code, selected: code === language.code }, name);
  function onchange({ target }) {
    rememberLanguage(target.value);
    location.reload();
  }
  const options = Object.entries(language.choices).map(option);
  return el("select.languages", { "aria-label": text("Language"), onchange }, options);
}
