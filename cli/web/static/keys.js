// Playing by keyboard: the arrows go through all that can be tapped, Enter or Space taps it, and
// Escape takes back a pick.

const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

let typing = false;

const targets = () => [
  ...document.querySelectorAll(
    ".felt :is([role=button], button.entry), .actions :is(button:enabled, select)",
  ),
];

addEventListener("pointerdown", () => (typing = false));
addEventListener("keydown", (event) => {
  typing = true;
  const all = targets();
  const busy = document.querySelector("dialog") || event.target.matches?.("input, select");
  if (event.key === "Escape" && !busy) document.querySelector(".actions .take-back")?.click();
  if (!(event.key in STEPS) || event.altKey || event.metaKey || busy || !all.length) return;
  event.preventDefault();
  const at = all.indexOf(document.activeElement);
  all.at(at < 0 ? 0 : (at + STEPS[event.key]) % all.length).focus();
});

/** When what had the focus has gone, it passes to the first thing to do. */
export function keepFocus() {
  const active = document.activeElement;
  const lost = active === document.body || active.matches(".piece:not([tabindex])");
  if (typing && lost) targets()[0]?.focus();
}
