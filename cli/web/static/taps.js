// Taps that do not mean what they hit: the second of a double tap, and one that comes too late.

import { notify } from "./dom.js";
import { doubleTapTime } from "./memory.js";
import { text } from "./words.js";

const FINGER = 24; // Pixels by which a second tap may miss the first.
const LATE = 1500; // Milliseconds for which a finger may still be on its way to a piece.
const TAPPABLE = "button, a, [role=button], [data-pick]";

function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function covers({ left, right, top, bottom }, { clientX: x, clientY: y }) {
  return left <= x && x <= right && top <= y && y <= bottom;
}

/** The first tap often puts a new choice under the finger, such as the next pick of a move. */
export function guardDoubleTaps() {
  const time = doubleTapTime();
  let last;
  function repeats(event, target) {
    if (!last || event.timeStamp - last.event.timeStamp >= time) return false;
    const { clientX, clientY } = last.event;
    if (Math.hypot(event.clientX - clientX, event.clientY - clientY) > FINGER) return false;
    if (target === last.target) return !target.closest("[data-repeats]");
    const isNeighbour =
      last.target.isConnected &&
      last.dialogs === dialogs() &&
      covers(last.target.getBoundingClientRect(), last.event);
    return !isNeighbour;
  }
  const dialogs = () => document.querySelectorAll("dialog[open]").length;
  function onclick(event) {
    // A key makes a click without a `detail`, and a label passes its own on to its field.
    if (!event.detail || !event.isTrusted) return;
    const target = event.target.closest(TAPPABLE);
    if (repeats(event, target)) swallow(event);
    else last = target && { event, target, dialogs: dialogs() };
  }
  addEventListener("click", onclick, true);
}

/** `mark` notes where each piece can be tapped, just before news of a race may take some away. */
export function watchLateTaps(board) {
  let places = [];
  const isRecent = ({ at }) => performance.now() - at < LATE;
  const isLive = ({ node, box }) => {
    if (!node.isConnected || node.getAttribute("role") !== "button") return false;
    const now = node.getBoundingClientRect();
    return covers(box, { clientX: now.x + now.width / 2, clientY: now.y + now.height / 2 });
  };
  function onclick(event) {
    const hit = places.filter((place) => isRecent(place) && covers(place.box, event));
    if (!event.detail || !hit.length) return;
    if (hit.some((place) => place.node.contains(event.target) && isLive(place))) return;
    if (hit.every(isLive)) return;
    swallow(event);
    notify(text("Too late!"), "too late", text("Someone was quicker."));
  }
  board.addEventListener("click", onclick, true);
  return {
    mark() {
      const at = performance.now();
      const tappable = [...board.querySelectorAll("[role=button]")];
      const now = tappable.map((node) => ({ node, box: node.getBoundingClientRect(), at }));
      places = [...places.filter(isRecent), ...now];
    },
  };
}
