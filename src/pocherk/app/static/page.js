// What the app's scripts share: fetching a page, a passing message, and buttons' actions.

export async function pageOf(address, options) {
  const response = await fetch(address, options).catch(() => null);
  if (!response || response.status === 403) throw new Error(document.body.dataset.offline);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!response.ok) throw new Error(page.getElementById("refusal")?.textContent ?? response.statusText);
  for (const fallback of page.querySelectorAll("noscript")) fallback.remove();
  return page;
}

let fading;
/** A fault stays until it is clicked. */
export function toast(text, isFault = false) {
  const box = document.getElementById("toast");
  box.textContent = text;
  box.className = isFault ? "error" : "";
  box.onclick = () => box.replaceChildren();
  clearTimeout(fading);
  if (!isFault) fading = setTimeout(box.onclick, 1500);
}

export const actions = {
  async copy(button) {
    await navigator.clipboard.writeText(button.previousElementSibling.textContent);
    toast(button.dataset.done);
  },
};

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-do]");
  if (button) actions[button.dataset.do](button);
});
