// Pieces seen moving. Nothing waits for these, and the table is right without them.

const STILL = matchMedia("(prefers-reduced-motion: reduce)");
const EASE = "cubic-bezier(.3, .1, .2, 1)";

const LARGEST = 1.2; // A piece may fly to a whole seat, where its zone is folded away.

export const FLIGHT = 480;
export const TUMBLE = 480;

/** Nothing for what is not drawn, such as the pieces of a zone that is folded away. */
export const boxOf = (node) => (node?.offsetWidth ? node.getBoundingClientRect() : null);

/** Flies `ghost` between two boxes, while the piece itself, if it shows there, stays unseen. */
export function fly(ghost, from, to, landing, delay) {
  if (STILL.matches || !from || !to) return;
  ghost.classList.add("flying");
  ghost.ariaHidden = "true";
  document.body.append(ghost);
  const { offsetWidth: width, offsetHeight: height } = ghost;
  const at = (box) => {
    const [x, y] = [box.x + (box.width - width) / 2, box.y + (box.height - height) / 2];
    return {
      transform: `translate(${x}px, ${y}px) scale(${Math.min(box.width / width, box.height / height, LARGEST)})`,
    };
  };
  const flight = ghost.animate([at(from), at(to)], {
    duration: FLIGHT,
    delay,
    easing: EASE,
    fill: "both",
  });
  flight.onfinish = flight.oncancel = () => ghost.remove();
  landing?.animate({ opacity: [0, 0] }, FLIGHT + delay);
}

export function tumble(node, number) {
  if (STILL.matches || !node) return;
  const turn = number % 2 ? 1 : -1;
  const transform = [
    `translate(${turn * 26}px, -34px) rotate(${turn * 320}deg) scale(1.25)`,
    `translateY(5px) rotate(${turn * -14}deg)`,
    "none",
  ];
  node.animate({ transform, offset: [0, 0.75, 1] }, { duration: TUMBLE, easing: "ease-out" });
}

export function shake(node) {
  if (!STILL.matches) node?.animate({ translate: ["0", "-6px", "6px", "-4px", "3px", "0"] }, 360);
}

/** Pieces that `change` shifts glide to their new places. */
export function glide(root, change) {
  const before = STILL.matches
    ? []
    : [...root.querySelectorAll(".piece")].map((node) => [node, boxOf(node)]);
  change();
  for (const [node, was, now] of before.map(([node, was]) => [node, was, boxOf(node)])) {
    const [x, y] = was && now ? [was.x - now.x, was.y - now.y] : [0, 0];
    if (Math.hypot(x, y) > 3)
      node.animate({ translate: [`${x}px ${y}px`, "0 0"] }, { duration: 260, easing: EASE });
  }
}
