// The adviser's line on the desk.
import { live } from "./live.js";

// Advice reorders the suggestions, but not under a dialog or a choice of rows that was begun meanwhile.
live.addEventListener("htmx:confirm", (event) => {
  const busy = document.querySelector("dialog[open]") || document.getElementById("items")?.value;
  if (busy && event.target.matches("[data-refresh]")) event.preventDefault();
});

// The code search opens on what the description finds. The window hears of the click after the picker has.
window.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-pick]") || !live.querySelector("[name=described]")) return;
  document.querySelector("#picker [name=q]").dispatchEvent(new Event("input"));
});
