// Review by code: the count of ticked names, and a guard against confirming a list that nobody has read.
import { highlight } from "./keys.js";
import { live, onLive } from "./live.js";

// Somebody who is accepting names in a rhythm presses Enter once more before they see that a list has come.
const READING_MS = 700;
let shownAt = 0;

function count() {
  const list = document.getElementById("list");
  if (list) list.querySelector("[data-ticked]").textContent = list.querySelectorAll("[name=ticked]:checked").length;
}

function present() {
  shownAt = performance.now();
  count();
}

live.addEventListener("change", count);
live.addEventListener("click", (event) => {
  if (event.target.closest("#list .primary") && performance.now() - shownAt < READING_MS) event.preventDefault();
});
// After a click on a name, Space and the arrows go on from it.
live.addEventListener("click", ({ target }) => {
  const line = target.closest("#list [data-option]");
  if (!line) return;
  highlight(line);
  line.parentElement.focus({ preventScroll: true });
});
onLive("htmx:afterSettle", present);
present();
