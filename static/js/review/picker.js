// The code search. A button's data-pick names the submit button or the field that takes the chosen code.
import "./keys.js";

const dialog = document.getElementById("picker");
const field = dialog?.querySelector("input");
const results = dialog?.querySelector("[data-results]");
let opener = null;

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-pick]");
  if (!button) return;
  opener = button;
  const name = button.closest("tr, form").querySelector("[data-name]")?.textContent ?? "";
  dialog.querySelector("[data-subject]").textContent = name && `· ${name.slice(0, 200)}`;
  field.value = "";
  results.replaceChildren();
  dialog.querySelector("[data-no-idea]").hidden = !("atOnce" in button.dataset);
  dialog.showModal();
  if (button.dataset.offers) htmx.ajax("GET", button.dataset.offers, { source: field, target: results });
});

dialog?.addEventListener("click", ({ target }) => {
  const chosen = target.closest("[data-code-id]");
  if (!chosen) return;
  dialog.close();
  const receiver = document.getElementById(opener.dataset.pick);
  receiver.value = chosen.dataset[opener.dataset.pickAs ?? "codeId"];
  if (receiver.matches("button")) receiver.click();
  else receiver.dispatchEvent(new Event("change", { bubbles: true }));
});
