// Building the page. Text only ever becomes text nodes, so no name or rule can turn into markup.

import { language, text } from "./words.js";

/** `el("button.primary", {onclick}, "Start")`. Children that are null, false or "" are left out. */
export function el(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag || "div");
  if (classes.length) node.className = classes.join(" ");
  return fill(set(node, attributes), ...children);
}

export function svg(tag, attributes = {}, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(set(node, attributes), ...children);
}

export function set(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else if (value === false || value == null) node.removeAttribute(name);
    else node.setAttribute(name, value === true ? "" : value);
  }
  return node;
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat(2).filter((child) => child || child === 0));
  return node;
}

/** Like `fill`, but nodes that stay are not touched, so a tap or the focus on one survives. */
export function arrange(parent, nodes) {
  const wanted = new Set(nodes);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  nodes.forEach((node, at) => {
    if (parent.children[at] !== node) parent.insertBefore(node, parent.children[at] ?? null);
  });
}

/** Fills a node afresh only when what it shows has changed. */
export function refill(node, shown, build) {
  const signature = JSON.stringify(shown);
  if (node.signature !== signature) fill(node, build());
  node.signature = signature;
}

/** Someone else's text, which may run from right to left. A lone Persian nought is made a ring. */
export const theirs = (words) => el(words === "۰" ? "bdi.nought" : "bdi", {}, String(words));

export const button = (label, onclick, classes = "") =>
  el(`button${classes}`, { type: "button", onclick }, label);

/** A handler that ignores further taps until its action has finished. */
export function once(action) {
  let isBusy = false;
  return async (event) => {
    event.preventDefault();
    if (isBusy) return;
    isBusy = true;
    try {
      await action();
    } finally {
      isBusy = false;
    }
  };
}

export const field = (label, input, help) =>
  el("label.field", {}, el("span", {}, label, help && el("small", {}, theirs(help))), input);

export function openDialog(title, ...content) {
  const close = set(
    button("×", () => dialog.close(), ".close"),
    { "aria-label": text("Close") },
  );
  function onclose() {
    if (dialog.contains(notice)) document.body.append(notice);
    dialog.remove();
  }
  const heading = el("h2", { tabindex: -1, autofocus: true, dir: "auto" }, title);
  const dialog = el(
    "dialog",
    { "aria-label": title, onclose },
    el("header", {}, heading, close),
    el(".content", {}, ...content),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

const notice = document.getElementById("notice");

/** A short word to the player that goes away by itself. */
export function notify(words, tone = "", detail = "") {
  const note = el("p", { "data-tone": tone }, el("b", {}, words), detail && ` ${detail}`);
  // An open dialog lies over all that is outside it.
  const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  if (notice.parentNode !== top) top.append(notice);
  fill(notice, note);
  setTimeout(() => note.remove(), tone ? 1800 : 5000);
}

/** The server's JSON, or an Error with its reason. */
export async function ask(address, body) {
  const posted = body && { method: "POST", body: JSON.stringify(body) };
  const options = { headers: { "Accept-Language": language.code }, ...posted };
  const response = await fetch(address, options).catch(() => null);
  const data = await response?.json().catch(() => null);
  if (!response?.ok) throw new Error(data?.reason ?? text("The server does not answer."));
  return data;
}
