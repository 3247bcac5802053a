// Any element with data-key is pressed by that key, and listed by "?". j and k move through the data-row elements,
// and a key inside a row works only while the focus is in that row.

const isTyping = (element) => element.matches("textarea, select, input:not([type=radio], [type=checkbox])");
const currentRow = () => document.activeElement.closest("[data-row]");
const openPanel = () => document.querySelector("details[name=action][open]");

// While a panel is open only its own keys work, so a stray letter cannot decide the claim.
function keyedElements() {
  const panel = openPanel();
  const elements = panel ? [...panel.querySelectorAll("[data-key]"), document.getElementById("show-keys")] : document.querySelectorAll("[data-key]");
  return [...elements].filter((element) => element.checkVisibility() && [null, currentRow()].includes(element.parentElement.closest("[data-row]")));
}

function press(element) {
  if (element.matches("textarea")) return element.focus();
  if (isTyping(element)) return element.select();
  currentRow()?.contains(element) && currentRow().focus(); // the element may be about to go
  element.click();
  if (element.matches("label")) element.control.focus();
  if (element.matches("summary")) focusPanel(element.parentElement);
}

function focusPanel(panel) {
  const field = panel.open && panel.querySelector("textarea, select, input:not([type=hidden])");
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

function showKeys() {
  const entries = keyedElements().map((element) => {
    const words = [...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE).map((node) => node.data).join("");
    return [element.dataset.key, element.dataset.help ?? element.ariaLabel ?? words];
  });
  if (document.querySelector("[data-row]")) entries.push(["j", "Next row"], ["k", "Previous row"]);
  if (document.querySelector("a[data-row]")) entries.push(["Enter", "Open the row"]);
  const list = document.querySelector("#keys dl");
  list.replaceChildren();
  for (const [key, words] of entries) {
    list.appendChild(document.createElement("dt")).appendChild(document.createElement("kbd")).textContent = key;
    list.appendChild(document.createElement("dd")).textContent = words;
  }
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
  } else if (!event.repeat) {
    const element = keyedElements().find((candidate) => candidate.dataset.key === key);
    if (!element) return;
    event.preventDefault();
    press(element);
  }
});

// The second half of a double click may land on the next claim's button.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button")) event.preventDefault();
}, true);
