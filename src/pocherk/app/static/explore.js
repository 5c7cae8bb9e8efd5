// Trees and maps: find a text, pick out a colour, and name as many points as there is room for.
import { actions } from "./page.js";

const MOST_NAMED = 150;
const all = (selector) => [...document.querySelectorAll(`.explorer ${selector}`)];
const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

export function labelMap() {
  const leaves = all(".map .leaf");
  if (!leaves.length) return;
  for (const leaf of leaves) delete leaf.dataset.side;
  const frame = all(".map")[0].getBoundingClientRect();
  // Texts without an author are the ones in question, so they choose their places first.
  const wanted = leaves.filter((it) => !it.matches(".dimmed"));
  wanted.sort((a, b) => b.matches(".hollow") - a.matches(".hollow"));
  const points = new Map(leaves.map((it) => [it, it.getBoundingClientRect()]));
  const sizes = wanted.slice(0, MOST_NAMED).map((it) => [it, it.firstElementChild.getBoundingClientRect()]);
  const taken = [];
  for (const [leaf, { width, height }] of sizes) {
    const point = points.get(leaf);
    const [x, y] = [point.x + point.width / 2, point.y + point.height / 2];
    const places = Object.entries({
      right: [point.right, y - height / 2],
      left: [point.left - width, y - height / 2],
      above: [x - width / 2, point.top - height],
      below: [x - width / 2, point.bottom],
    }).map(([side, [left, top]]) => [side, new DOMRect(left, top, width, height)]);
    const free = places.filter(([, box]) => box.left > frame.left && box.right < frame.right && !taken.some((it) => overlap(box, it)));
    const clear = free.find(([, box]) => !wanted.some((it) => it !== leaf && overlap(box, points.get(it))));
    const [side, box] = clear ?? (leaf.matches(".hollow, .found") ? free[0] : null) ?? [];
    if (!side) continue;
    leaf.dataset.side = side;
    taken.push(box);
  }
}

function pickOut() {
  const sought = all("[data-find]")[0].value.trim().toLowerCase();
  const labels = all("[aria-pressed=true]").map((it) => it.dataset.label);
  for (const leaf of all(".leaf")) {
    const fits = leaf.title.toLowerCase().includes(sought) && (!labels.length || labels.includes(leaf.dataset.label));
    leaf.classList.toggle("dimmed", !fits);
    leaf.classList.toggle("found", fits && sought !== "");
  }
  const [status] = all("[data-found]");
  status.textContent = sought && `${status.dataset.found} ${all(".found").length}.`;
  labelMap();
}

actions.isolate = (button) => {
  button.setAttribute("aria-pressed", button.getAttribute("aria-pressed") !== "true");
  pickOut();
};

document.addEventListener("input", ({ target }) => target.matches("[data-find]") && pickOut());
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("[data-find]")) return;
  event.preventDefault();
  all(".found")[0]?.focus();
});
addEventListener("resize", labelMap);
