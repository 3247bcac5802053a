// Typed text outlives a failed request, a reload or a new sign-in, and a failure is always shown.
// Drafts are confidential, so they stay in this tab's storage and go at sign-out.

const draftKey = (form) => `${document.body.dataset.user} ${form.dataset.draft}`;
const typedFields = (form) => [...form.querySelectorAll("textarea, input:not([type=hidden], [type=radio], [type=checkbox], [type=file])")];

function restoreDrafts() {
  for (const form of document.querySelectorAll("form[data-draft]")) {
    const draft = JSON.parse(sessionStorage.getItem(draftKey(form))) ?? {};
    for (const field of typedFields(form)) {
      if (!draft[field.name] || draft[field.name] === field.value) continue;
      field.value = draft[field.name];
      for (let panel = field.closest("details"); panel; panel = panel.parentElement.closest("details")) panel.open = true;
    }
  }
}

document.addEventListener("input", ({ target: { form } }) => {
  if (!form?.dataset.draft) return;
  sessionStorage.setItem(draftKey(form), JSON.stringify(Object.fromEntries(typedFields(form).map((field) => [field.name, field.value]))));
});

document.addEventListener("submit", ({ target: form }) => {
  if ("forget" in form.dataset) sessionStorage.clear();
  if (form.dataset.slow) Object.assign(form.querySelector("button"), { disabled: true, textContent: form.dataset.slow });
});

document.addEventListener("focusin", ({ target }) => {
  if (target.matches("[data-select]")) target.select();
});

function showFailure(message, { signIn = false } = {}) {
  const notice = document.getElementById("failure");
  const link = notice.querySelector("a");
  notice.hidden = !message;
  notice.querySelector("span").textContent = message;
  link.hidden = !signIn;
  link.search = new URLSearchParams({ next: location.pathname + location.search });
}

const FAILURES = {
  401: "You have been signed out. Nothing was saved; your text is kept.",
  403: "That was refused, so nothing was saved. Reload the page and try again; your text is kept.",
  404: "This is no longer on the desk, so nothing was saved.",
  413: "That is too large, so nothing was saved.",
  429: "Too many requests. Wait a minute and try again; your text is kept.",
};
let sendingFailed = false;

document.addEventListener("htmx:before:response", (event) => {
  const { response: { status }, request, sourceElement } = event.detail.ctx;
  const isSending = request.method === "POST";
  if (status < 400 || status === 409 || status === 422) {
    // A progress poll that gets through does not mean that the form did.
    if (isSending || !sendingFailed) showFailure("");
    if (isSending) sendingFailed = false;
    if (isSending && status < 400 && sourceElement.dataset.draft) sessionStorage.removeItem(draftKey(sourceElement));
    return;
  }
  event.preventDefault();
  sendingFailed ||= isSending;
  showFailure(FAILURES[status] ?? "The server met an error. Try again; your text is kept.", { signIn: status === 401 });
});

document.addEventListener("htmx:error", ({ detail: { ctx } }) => {
  if (!ctx) return;
  sendingFailed ||= ctx.request.method === "POST";
  showFailure("The desk cannot be reached. Your text is kept: send it again when the connection is back.");
});

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  if (ctx.request.method !== "POST") return;
  restoreDrafts();
  if (!document.querySelector("[data-keep-scroll]")) scrollTo(0, 0);
});

restoreDrafts();

let reloading;

function reloadWhileWaiting() {
  const waiting = document.querySelector("[data-reload]");
  const isBusy = () => document.activeElement.form || document.querySelector("dialog[open]");
  clearInterval(reloading);
  if (waiting) reloading = setInterval(() => isBusy() || location.reload(), waiting.dataset.reload);
}

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => ctx.request.method === "POST" && reloadWhileWaiting());
reloadWhileWaiting();
