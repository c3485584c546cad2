import "./picker.js";

// From the moment that a filter is touched until its table comes, the old table cannot be acted on.
const filters = document.getElementById("filters");
const table = document.getElementById("table");
const chosen = () => String(new URLSearchParams(new FormData(filters)));
let asked = null;

filters?.addEventListener("input", () => (table.inert = true));
// The code search sets a field without typing, and so does a choice made while the page loads.
filters?.addEventListener("change", () => chosen() === asked || filters.requestSubmit());
filters?.addEventListener("htmx:beforeSend", () => {
  asked = chosen();
  table.inert = true;
});
filters?.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr } }) => {
  table.inert = xhr.status !== 200 || chosen() !== asked;
});

function showTicked() {
  const form = document.getElementById("bulk");
  const counter = form?.querySelector("[data-ticked]");
  if (!counter) return;
  const everything = form.elements.everything?.checked;
  const count = form.querySelectorAll("[name=ticked]:checked").length;
  counter.hidden = everything || !count;
  counter.querySelector("strong").textContent = count;
  for (const button of form.querySelectorAll("[data-needs-ticks]")) button.disabled = !count;
}

document.addEventListener("change", ({ target }) => {
  if (target.form?.id !== "bulk") return;
  const everything = target.form.elements.everything;
  if (target === everything) {
    for (const box of target.form.querySelectorAll("table [type=checkbox]")) box.checked = target.checked;
  } else if (everything && !target.checked) {
    everything.checked = false;
  }
  showTicked();
});
document.addEventListener("htmx:afterSwap", showTicked);
addEventListener("pageshow", showTicked);
