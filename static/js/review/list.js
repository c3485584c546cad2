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

// Until the list's end has been in sight, Enter only scrolls.
const pane = () => live.querySelector(".list-names");
let isRead = false;

function noteRead() {
  if (!pane()) return;
  isRead ||= pane().scrollTop + pane().clientHeight >= pane().scrollHeight - 4;
  live.querySelector("[data-unread]").hidden = isRead;
  live.querySelector("[data-read]").hidden = !isRead;
}

function present() {
  shownAt = performance.now();
  isRead = false;
  count();
  noteRead();
}

live.addEventListener("change", count);
live.addEventListener("scroll", noteRead, true);
addEventListener("resize", noteRead);
live.addEventListener("click", (event) => {
  if (!event.target.closest("#list .primary")) return;
  const tooSoon = performance.now() - shownAt < READING_MS;
  if (tooSoon || !isRead) event.preventDefault();
  if (tooSoon || isRead) return;
  const edge = pane().getBoundingClientRect().bottom;
  const next = [...pane().querySelectorAll("label")].find((line) => line.getBoundingClientRect().bottom > edge);
  highlight(next);
  pane().scrollBy(0, pane().clientHeight * 0.8);
  noteRead();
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
