"use strict";
// Everything can be read without this script: it only sorts, folds, enlarges and saves.
document.documentElement.classList.add("with-script");

const alphabet = new Intl.Collator(document.documentElement.lang, { numeric: true });
const MOST_CASES_PRINTED = 20;
const cases = [...document.querySelectorAll(".cases details")];

function press(button) {
  const pressed = button.getAttribute("aria-pressed") !== "true";
  button.setAttribute("aria-pressed", pressed);
  return pressed;
}

function unfold(element) {
  element.closest(".folded")?.classList.remove("folded");
}

// Whether it had to be opened.
function reveal(hash) {
  const target = cases.find((it) => `#${it.id}` === hash);
  if (!target || (target.open && target.offsetHeight)) return false;
  unfold(target);
  target.open = true;
  return true;
}

function followAddress() {
  if (reveal(location.hash)) document.querySelector(location.hash).scrollIntoView();
}

// The file has a record for each row, in the rows' order, from the one that the body names.
function reorderFile(body, order) {
  const link = body.closest("figure, section")?.querySelector("a[download]");
  if (!link || !body.dataset.record) return;
  const [kind, data] = link.href.split(",");
  const records = atob(data).match(/(?:"[^"]*"|[^"\r\n])*\r\n/g);
  const first = Number(body.dataset.record);
  const moved = order.map((at) => records[first + at]);
  moved.forEach((record, at) => (records[first + at] = record));
  link.href = `${kind},${btoa(records.join(""))}`;
}

const actions = {
  sort(button) {
    const heading = button.closest("th");
    const body = heading.closest("table").tBodies[0];
    const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    const compare = heading.classList.contains("number") ? (a, b) => a - b : alphabet.compare;
    const keyed = [...body.rows].map((row, at) => {
      const cell = row.cells[heading.cellIndex];
      return { row, at, key: cell.dataset.value ?? cell.textContent };
    });
    // Empty cells go last in either direction.
    keyed.sort((a, b) => !a.key - !b.key || sign * compare(a.key, b.key));
    body.append(...keyed.map(({ row }) => row));
    reorderFile(body, keyed.map(({ at }) => at));
    for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  },
  save(button) {
    const figure = button.closest("figure");
    const svg = new XMLSerializer().serializeToString(figure.querySelector("svg"));
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
    link.download = figure.dataset.file;
    link.click();
  },
  enlarge(button) {
    button.closest("figure").classList.toggle("enlarged", press(button));
  },
  fit(button) {
    button.closest("figure").classList.toggle("fitted", press(button));
  },
  open(button) {
    const open = press(button);
    unfold(cases[0]);
    for (const details of cases) details.open = open;
  },
  copy(button) {
    // Unlike the clipboard interface, this works in a local file and keeps the italics.
    getSelection().selectAllChildren(document.getElementById("paper"));
    if (document.execCommand("copy")) button.textContent = button.dataset.done;
  },
  unfold,
};

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-action]");
  if (button) actions[button.dataset.action](button);
  // The browser does the scrolling, having noted the place that Back returns to.
  reveal(target.closest("a[href^='#']")?.hash ?? "");
});
addEventListener("hashchange", followAddress);
followAddress();

// What is wider than its place says so, and can be scrolled from the keyboard.
const widths = new ResizeObserver((changes) => {
  for (const { target } of changes) {
    const scroller = target.closest(".scroller");
    const isWider = scroller.scrollWidth > scroller.clientWidth + 1;
    scroller.parentElement.classList.toggle("wide", isWider);
    if (isWider) scroller.tabIndex = 0;
    else scroller.removeAttribute("tabindex");
  }
});
for (const element of document.querySelectorAll(".scroller, .scroller > *")) widths.observe(element);

let closedOnScreen = [];
addEventListener("beforeprint", () => {
  closedOnScreen = cases.length <= MOST_CASES_PRINTED ? cases.filter((it) => !it.open) : [];
  for (const details of closedOnScreen) details.open = true;
});
addEventListener("afterprint", () => {
  for (const details of closedOnScreen) details.open = false;
});
