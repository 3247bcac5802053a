// Any element with data-key is pressed by that key, and listed by "?". A form with one takes the focus.
// j and k move through the data-row elements, and a key inside a row works only while the focus is in that row.
// Several data-in-turn elements share the first one's key, which moves the focus from each to the next.
// A link with data-go is a page of the navigation, whose key works from anywhere.

const isTyping = (element) => element.matches("textarea, select, input:not([type=radio], [type=checkbox])");
const currentRow = () => document.activeElement.closest("[data-row]");
const openPanel = () => document.querySelector("details[name=action][open]");
const rowOf = (element) => element.parentElement.closest("[data-row]");

// While a panel is open only its own keys work, so a stray letter cannot decide the claim.
function pageKeys(row = currentRow()) {
  const panel = openPanel();
  const elements = [...(panel ?? document.querySelector("main")).querySelectorAll("[data-key]")];
  return elements.filter((element) => element.checkVisibility() && [null, row].includes(rowOf(element))).map((element) => [element.dataset.key, element]);
}

function siteKeys() {
  if (openPanel()) return [];
  const here = document.querySelector("#pages [aria-current]");
  const beside = [["<", here?.previousElementSibling], [">", here?.nextElementSibling]].filter(([, link]) => link);
  return [...[...document.querySelectorAll("#menu [data-go]")].map((link) => [link.dataset.go, link]), ...beside];
}

function press(element) {
  if (element.matches("[data-in-turn]")) return focusInTurn();
  if (element.matches("form")) return focusField(element);
  if (element.matches("textarea")) return element.focus();
  if (isTyping(element)) return element.select();
  currentRow()?.contains(element) && currentRow().focus(); // the element may be about to go
  element.click();
  if (element.matches("label")) element.control.focus();
  if (element.matches("summary") && element.parentElement.open) focusField(element.parentElement);
}

function focusInTurn() {
  const all = [...document.querySelectorAll("[data-in-turn]")];
  all[(all.indexOf(document.activeElement) + 1) % all.length].focus();
}

function focusField(holder) {
  const field = holder.querySelector("textarea, select, input:not([type=hidden])");
  if (!field) return;
  field.focus();
  if (field.matches("textarea")) field.setSelectionRange(field.value.length, field.value.length);
}

function moveRow(step) {
  const rows = [...document.querySelectorAll("[data-row]")];
  const row = rows[Math.max(0, Math.min(rows.length - 1, rows.indexOf(currentRow()) + step))];
  row?.focus();
  if (row?.matches("[type=radio]")) row.checked = true;
}

function describe([key, element]) {
  const words = [...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE).map((node) => node.data).join("");
  return [key, (element.dataset.help ?? element.ariaLabel ?? words).trim() + (rowOf(element) ? " (in a row)" : "")];
}

function list(id, entries) {
  const terms = document.getElementById(id);
  terms.replaceChildren();
  terms.parentElement.hidden = !entries.length;
  for (const [key, words] of entries) {
    terms.appendChild(document.createElement("dt")).appendChild(document.createElement("kbd")).textContent = key;
    terms.appendChild(document.createElement("dd")).textContent = words;
  }
}

function showKeys() {
  const entries = pageKeys(currentRow() ?? document.querySelector("[data-row]:has([data-key])")).map(describe);
  if (document.querySelector("[data-row]")) entries.push(["j", "Next row"], ["k", "Previous row"]);
  if (document.querySelector("a[data-row]")) entries.push(["Enter", "Open the row"]);
  list("page-keys", entries);
  list("site-keys", siteKeys().map(describe));
  document.getElementById("keys").showModal();
}

document.getElementById("show-keys")?.addEventListener("click", showKeys);

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.isComposing || document.querySelector("dialog[open]")) return;
  if (key === "Enter") {
    const sends = event.ctrlKey || event.metaKey || (target.matches("[data-enter-sends]") && !event.shiftKey);
    // A held key must not go on to decide the next claim, unseen.
    if (sends || (event.repeat && !target.matches("textarea"))) event.preventDefault();
    if (sends && !event.repeat) target.form?.requestSubmit();
  } else if (key === "Escape") {
    target.blur();
    openPanel()?.removeAttribute("open");
  } else if (isTyping(target) || event.metaKey || (event.ctrlKey !== event.altKey)) {
    // Left to the browser. Ctrl with Alt is AltGr, which some keyboards need for "?" and "[".
  } else if (key === "j" || key === "k") {
    moveRow(key === "j" ? 1 : -1);
  } else if (key === "?") {
    showKeys();
  } else if (!event.repeat) {
    const [, element] = [...pageKeys(), ...siteKeys()].find(([candidate]) => candidate === key) ?? [];
    if (!element) return;
    event.preventDefault();
    press(element);
  }
});

// The second half of a double click may land on the next claim's button.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button")) event.preventDefault();
}, true);
