// Reading: any word or clue opens its concordance beside the page, and clues can be walked through.
import { actions, pageOf, toast } from "./page.js";

const panel = document.getElementById("panel");
const prose = () => document.querySelector(".prose");
const isNarrow = () => matchMedia("(max-width: 60rem)").matches;
const startOf = (run) => Number(run.id.slice("at-".length));
let opener;
let latest;

async function showLines(address) {
  const url = (latest = new URL(address, location.href));
  url.searchParams.set("panel", "");
  panel.setAttribute("aria-busy", true);
  try {
    const { body } = await pageOf(url);
    if (url !== latest) return;
    panel.querySelector("input").value = body.querySelector("[data-query]")?.dataset.query ?? "";
    document.getElementById("panel-body").replaceChildren(...body.childNodes);
    open(panel);
  } catch (error) {
    toast(error.message, true);
  } finally {
    panel.removeAttribute("aria-busy");
  }
}

function open(focused) {
  if (!panel.contains(document.activeElement)) opener = document.activeElement;
  panel.hidden = false;
  panel.scrollTop = 0;
  focused.focus({ preventScroll: true });
}

/** The character of the whole text, counted as the server does: in code points. */
function characterAt(node, offset) {
  const run = (node.closest ? node : node.parentElement).closest(".run");
  if (!run) return null;
  const before = new Range();
  before.setStart(run, 0);
  before.setEnd(node, offset);
  return startOf(run) + [...before.toString()].length;
}

function showWords(event) {
  const selection = getSelection();
  if (selection.isCollapsed && !event.target.closest(".run")) return;
  // On a phone the panel covers the foot of the screen, and must not hide the word.
  if (isNarrow() && event.clientY > 0.33 * innerHeight) scrollBy(0, event.clientY - 0.25 * innerHeight);
  const clue = event.target.closest("[data-clue]")?.dataset.clue;
  if (selection.isCollapsed && clue) {
    light(clue);
    return showLines(document.getElementById(`clue-${clue}`).href);
  }
  if (!selection.rangeCount) return;
  const range = selection.getRangeAt(0);
  const from = characterAt(range.startContainer, range.startOffset);
  const to = characterAt(range.endContainer, range.endOffset);
  if (from === null || to === null) return;
  // A caret after a word's last letter belongs to that word, not to the comma that follows.
  const isAfterWord = from === to && /[\p{L}\p{M}]\P{L}?$/u.test(around(range)) && !/\p{L}$/u.test(around(range));
  const start = from - isAfterWord + /^\s*/.exec(range.toString())[0].length;
  light(null);
  showLines(`${prose().dataset.lines}&from=${start}&to=${from === to ? start : to}`);
}

const around = ({ startContainer, startOffset }) =>
  startContainer.textContent.slice(Math.max(startOffset - 1, 0), startOffset + 1);

let lit = null;
let place = -1;
function light(clue) {
  if (clue === lit) return;
  [lit, place] = [clue, -1];
  for (const mark of prose().querySelectorAll(".lit")) mark.classList.remove("lit", "current");
  for (const mark of prose().querySelectorAll(`[data-clues~="${clue}"]`)) mark.classList.add("lit");
  for (const it of document.querySelectorAll("[data-do=seek]")) it.setAttribute("aria-pressed", it.dataset.clue === clue);
}

actions.seek = (button) => {
  light(button.dataset.clue);
  const marks = prose().querySelectorAll(`[data-begins~="${lit}"]`);
  if (place + 1 >= marks.length && button.dataset.onward) return location.assign(button.dataset.onward);
  marks[place]?.classList.remove("current");
  const mark = marks[(place = (place + 1) % marks.length)];
  mark.classList.add("current");
  mark.scrollIntoView({ block: "center" });
  const [before, after] = [mark.previousSibling?.textContent ?? "", mark.nextSibling?.textContent ?? ""];
  toast(`…${before.slice(-25)}${mark.textContent}${after.slice(0, 25)}…`);
};
actions.search = () => open(panel.querySelector("input"));
actions.close = () => {
  panel.hidden = true;
  opener?.focus({ preventScroll: true });
};

/** The frame on the overview follows the part of the text that is on the screen. */
function trackWindow() {
  const frame = document.querySelector(".overview .window");
  if (!frame) return;
  const runs = [...prose().querySelectorAll(".run")];
  const [first, last] = [0, innerHeight].map((y) => {
    const run = runs.find((it) => it.getBoundingClientRect().bottom > y) ?? runs.at(-1);
    const { top, height } = run.getBoundingClientRect();
    const within = Math.min(Math.max((y - top) / height, 0), 1) * run.textContent.length;
    return (100 * (startOf(run) + within)) / frame.dataset.length;
  });
  frame.style.left = `${first}%`;
  frame.style.width = `${last - first}%`;
}

export function beginReading() {
  if (!prose()) return;
  lit = null;
  const [, clue] = /^#seek-(\d+)$/.exec(location.hash) ?? [];
  const list = document.querySelector(".clue-list");
  if (list && isNarrow()) list.open = false;
  const button = clue && document.querySelector(`[data-do=seek][data-clue="${clue}"]`);
  if (button) {
    button.focus();
    actions.seek(button);
  } else if (location.hash.startsWith("#at-")) document.getElementById(location.hash.slice(1))?.scrollIntoView();
  else document.querySelector(".sought")?.scrollIntoView({ block: "center" });
  trackWindow();
}

document.addEventListener("click", (event) => {
  const term = event.target.closest("a.term");
  if (term && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    if (term.id) light(term.id.slice("clue-".length));
    showLines(term.getAttribute("href"));
  } else if (event.target.closest(".prose")) showWords(event);
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && panel && !panel.hidden && actions.close());
panel?.querySelector("form").addEventListener("submit", (event) => {
  event.preventDefault();
  const query = new URLSearchParams({ q: event.target.elements.q.value, name: prose()?.dataset.name ?? "" });
  showLines(`${event.target.action}?${query}`);
});
addEventListener("scroll", trackWindow, { passive: true });
