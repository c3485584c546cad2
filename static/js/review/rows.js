// The rows that the next answer is for. Ticks are kept apart from the list, which every search replaces.
import { live } from "./live.js";

let ticked = new Set();

function showTicks() {
  const dialog = document.getElementById("rows");
  for (const box of dialog.querySelectorAll("[type=checkbox]")) box.checked = ticked.has(box.value);
  dialog.querySelector("[data-ticked]").textContent = ticked.size;
}

const inDialog = (name, listener) => live.addEventListener(name, ({ target }) => target.closest("#rows") && listener(target));

live.addEventListener("click", ({ target }) => {
  if (!target.closest("#choose-rows")) return;
  ticked = new Set(document.getElementById("items").value.match(/\d+/g));
  showTicks();
});
inDialog("htmx:afterSettle", showTicks);
inDialog("change", (box) => {
  if (box.type !== "checkbox") return;
  box.checked ? ticked.add(box.value) : ticked.delete(box.value);
  live.querySelector("#rows [data-ticked]").textContent = ticked.size;
});
inDialog("submit", () => {
  document.getElementById("items").value = [...ticked].join(",");
  const badge = live.querySelector("[data-chosen]");
  badge.hidden = !ticked.size;
  badge.querySelector("strong").textContent = ticked.size;
});
