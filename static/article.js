// The article page: opening a claim beside the text, and turning a sentence or a selection into a new one.

const byId = (id) => document.getElementById(id);
const show = (address) => htmx.ajax("GET", address, { target: "#main", swap: "innerHTML" });
const showQuery = (query) => show(byId("article").dataset.address + query);

// The selection's offsets in the article. The server counts code points, where JavaScript counts UTF-16 units.
function selectedQuery() {
  const selection = getSelection();
  if (selection.isCollapsed || !byId("text")) return null;
  const range = selection.getRangeAt(0);
  const runs = [...byId("text").querySelectorAll("[data-at]")].filter((run) => range.intersectsNode(run));
  if (!runs.length) return null;
  const offset = (run, container, units, otherwise) =>
    Number(run.dataset.at) + [...run.textContent.slice(0, container === run.firstChild ? units : otherwise)].length;
  const start = offset(runs[0], range.startContainer, range.startOffset, 0);
  const end = offset(runs.at(-1), range.endContainer, range.endOffset, undefined);
  return start < end ? `?start=${start}&end=${end}` : null;
}

function moveToSentence(step) {
  const all = [...byId("text").querySelectorAll("[data-sentence], [data-row]")];
  const here = all.indexOf(document.activeElement);
  const ahead = step > 0 ? all.slice(here + 1) : all.slice(0, Math.max(here, 0)).reverse();
  ahead.find((element) => element.dataset.sentence)?.focus();
}

document.addEventListener("selectionchange", () => {
  byId("check-selection").hidden = !selectedQuery();
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-open]");
  if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    show(link.href);
  } else if (event.target.dataset.step) {
    moveToSentence(Number(event.target.dataset.step));
  } else if (event.target.closest("#check-selection") && selectedQuery()) {
    showQuery(selectedQuery());
  } else if (event.target.closest("[data-sentence]") && getSelection().isCollapsed) {
    // Not at once: this may be the first half of a double click, which selects.
    const { sentence } = event.target.closest("[data-sentence]").dataset;
    setTimeout(() => getSelection().isCollapsed && showQuery(sentence), 300);
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.dataset.sentence) showQuery(event.target.dataset.sentence);
});

// New results wait while someone is selecting, and are dropped if another claim was opened while they were on their way.
document.addEventListener("htmx:before:swap", (event) => {
  const source = event.detail.ctx.sourceElement;
  if (source.id === "poll" && (selectedQuery() || !source.isConnected)) event.preventDefault();
});

function focusOnOpenClaim() {
  const current = byId("text").querySelector("[aria-current]");
  current?.scrollIntoView({ block: "nearest" });
  const wording = byId("new-claim");
  (wording ?? current)?.focus({ preventScroll: true });
  wording?.setSelectionRange(wording.value.length, wording.value.length);
}

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  if (ctx.target.id !== "main") return;
  restoreDrafts();
  focusOnOpenClaim();
});

focusOnOpenClaim();
