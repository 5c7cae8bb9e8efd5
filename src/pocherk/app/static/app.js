// Every page works without this script. It saves as you type, follows long work, and takes drops.
import { labelMap } from "./explore.js";
import { pageOf, toast } from "./page.js";
import { beginReading } from "./read.js";

const namesIn = (part) => [...part.querySelectorAll("[name]")].map((it) => it.name).join();

/** Takes over the parts that have changed, or all of the page if it has reached another state. */
function update(page) {
  const main = document.querySelector("main");
  const fresh = page.querySelector("main");
  if (main.dataset.state !== fresh.dataset.state) {
    // Changes of hand may arrive while the text is being read, and must not lose the reader's place.
    const place = main.querySelector(".prose")?.getBoundingClientRect().top;
    document.title = page.title;
    main.replaceWith(fresh);
    fresh.focus({ preventScroll: true });
    labelMap();
    beginReading();
    if (place < 0) scrollBy({ top: fresh.querySelector(".prose").getBoundingClientRect().top - place, behavior: "instant" });
  } else {
    for (const part of page.querySelectorAll("[data-live]")) {
      const old = document.getElementById(part.id);
      const focused = old?.contains(document.activeElement) && document.activeElement;
      if (!old || old.isEqualNode(part)) continue;
      if (focused && namesIn(old) && namesIn(old) === namesIn(part)) {
        old.querySelectorAll("tr").forEach((row, at) => (row.className = part.querySelectorAll("tr")[at].className));
        continue;
      }
      old.replaceWith(part);
      if (focused) (part.elements?.[focused.name] ?? part.querySelector("input:not([type=hidden]), button"))?.focus();
    }
  }
  for (const it of document.querySelectorAll(".scroller")) widths.observe(it); // The report's.
  followJobs();
}

async function follow(box) {
  while (box.isConnected) {
    const job = await (await fetch(box.dataset.job)).json();
    if (job.ended) {
      if (location.pathname.includes("/files/")) {
        box.remove(); // The file is ready, and loading its address saves it.
        return location.reload();
      }
      return box.isConnected && inTurn(async () => update(await pageOf(location.href)));
    }
    const [step, bar] = [box.querySelector("p"), box.querySelector("progress")];
    if (step.textContent !== job.step) step.textContent = job.step;
    if (job.share === null) bar.removeAttribute("value");
    else bar.value = job.share;
  }
}

const followed = new WeakSet();
function followJobs() {
  for (const box of document.querySelectorAll("[data-job]")) {
    if (!followed.has(box)) follow(box).catch(() => toast(document.body.dataset.offline, true));
    followed.add(box);
  }
}

// Changes reach the server in their order, and before any question that follows them.
let queue = Promise.resolve();
let unsaved = 0;
function inTurn(task) {
  queue = queue.then(task).catch((error) => toast(error.message, true));
}

function save(field) {
  const form = field.form;
  const body = new URLSearchParams({ [field.name]: field.value });
  if (form.elements.revision) body.set("revision", form.elements.revision.value);
  unsaved += 1;
  inTurn(async () => {
    const page = await pageOf(form.action, { method: "POST", body, keepalive: true }).finally(() => (unsaved -= 1));
    if (!unsaved) update(page);
    toast(form.dataset.autosave);
  });
}

async function* filesIn(entry) {
  if (entry.isFile) {
    yield [entry.fullPath.slice(1), await new Promise((done, fail) => entry.file(done, fail))];
    return;
  }
  const reader = entry.createReader();
  for (let some; (some = await new Promise((done, fail) => reader.readEntries(done, fail))).length; ) {
    for (const inner of some) if (!/^\.(?!\.\.)/.test(inner.name)) yield* filesIn(inner);
  }
}

function upload(form, files) {
  const { mostBytes, mostFiles, tooLarge } = form.dataset;
  if (!files.length) return;
  if (files.length > mostFiles || files.reduce((sum, [, file]) => sum + file.size, 0) > mostBytes) {
    return toast(tooLarge, true);
  }
  const [body, request, bar] = [new FormData(), new XMLHttpRequest(), form.querySelector("progress")];
  if (form.elements.role) body.set("role", form.elements.role.value);
  for (const [path, file] of files) body.append("files", file, path);
  bar.hidden = false;
  bar.scrollIntoView({ block: "nearest" });
  request.upload.onprogress = ({ loaded, total }) => (bar.value = loaded / total);
  request.onloadend = () => {
    bar.hidden = true;
    if (request.status === 200) return location.assign(request.responseURL);
    toast(request.response?.getElementById("refusal")?.textContent ?? document.body.dataset.offline, true);
  };
  request.responseType = "document";
  request.open("POST", form.action);
  request.send(body);
}

document.addEventListener("change", ({ target }) => {
  if (target.type === "file") {
    upload(target.form, [...target.files].map((file) => [file.webkitRelativePath || file.name, file]));
    target.value = "";
  } else if (target.form?.dataset.autosave) save(target);
  else if ("submit" in target.dataset) target.form.requestSubmit();
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.dataset.autosave) return event.preventDefault();
  if (!unsaved) return;
  event.preventDefault();
  // A save may put a new form in this one's place, and only one in the page can be sent.
  inTurn(() => (form.isConnected ? form : document.body.appendChild(form)).submit());
});

for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, async (event) => {
    const form = document.querySelector("[data-upload]");
    if (!form || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    form.classList.toggle("awaiting", type === "dragover");
    if (type !== "drop") return;
    // The items are gone after the first wait.
    const items = [...event.dataTransfer.items].map((it) => it.webkitGetAsEntry() ?? it.getAsFile());
    const files = [];
    try {
      for (const item of items.filter(Boolean)) {
        if (item instanceof File) files.push([item.name, item]);
        else for await (const file of filesIn(item)) files.push(file);
      }
      upload(form, files);
    } catch (error) {
      toast(error.message, true);
    }
  });
}

followJobs();
labelMap();
beginReading();
