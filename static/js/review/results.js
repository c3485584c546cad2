import "./picker.js";

// From the moment that a filter is touched until its table comes, the old table cannot be acted on.
const filters = document.getElementById("filters");
const table = document.getElementById("table");
const chosen = () => String(new URLSearchParams(new FormData(filters)));
let asked = null;

filters?.addEventListener("input", () => (table.inert = true));
// The code search sets a field without typing, and so does a choice made while the page loads.
filters?.addEventListener("change", () => chosen() === asked || filters.requestSubmit());
filters?.addEventListener("htmx:beforeSend", ({ target }) => {
  if (target !== filters) return;
  asked = chosen();
  table.inert = true;
});
filters?.addEventListener("htmx:beforeOnLoad", ({ target, detail: { xhr } }) => {
  if (target === filters) table.inert = xhr.status !== 200 || chosen() !== asked;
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

// A code is edited in place: only its row, the counts and the last action are replaced.
let edited = null;
table?.addEventListener("click", ({ target }) => (edited = target.closest("[data-edit]") ?? edited));
document.getElementById("edited")?.addEventListener("click", async ({ target }) => {
  const row = edited.closest("tr");
  await htmx.ajax("POST", edited.dataset.edit + location.search, {
    source: row,
    target: row,
    swap: "outerHTML",
    select: `#${row.id}`,
    selectOOB: "#counts,#last",
    values: { code: target.value, revision: edited.dataset.revision },
  });
  if (document.activeElement === document.body) document.querySelector(`#${row.id} [data-edit]`)?.focus();
});
