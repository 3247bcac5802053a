// A suggestion goes after whatever has been typed, never in its place.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-add-to]");
  if (!button) return;
  const box = document.getElementById(button.dataset.addTo);
  if (!box.value.includes(button.value)) box.value = [box.value.trimEnd(), button.value].filter(Boolean).join("\n\n");
  box.dispatchEvent(new Event("input", { bubbles: true })); // so that it is kept like typed text
  box.focus();
});
