import { live, onLive } from "./live.js";
import { keysWait } from "./keys.js";
import "./list.js";
import "./advice.js";
import "./picker.js";
import "./rows.js";

function showDetail() {
  const codeId = live.querySelector("#answer .option[aria-current]")?.value;
  for (const detail of live.querySelectorAll("[data-detail]")) detail.hidden = detail.dataset.detail !== codeId;
}

function present() {
  live.querySelector("[data-focus]")?.focus({ preventScroll: true });
  showDetail();
}

// Keys that were typed ahead are meant for the desk, not for the search.
function searchIfLost() {
  if (!keysWait()) live.querySelector("[data-at-once]")?.click();
}

live.addEventListener("highlighted", showDetail);
onLive("htmx:afterSettle", () => {
  // After an answer, reloading should go on with the queue and not reopen the case that was asked for.
  const address = new URL(location);
  address.searchParams.delete("case");
  history.replaceState(null, "", address);
  present();
  searchIfLost();
});
live.addEventListener("click", ({ target }) => {
  const link = target.closest("[data-propose]");
  if (link) link.search = new URLSearchParams({ word: getSelection().toString().trim().slice(0, 100) });
});
live.addEventListener("click", ({ target }) => {
  const link = target.closest("[data-new-rule]");
  if (!link) return;
  const query = new URLSearchParams(link.search);
  query.set("option", live.querySelector("#answer .option[aria-current]")?.value ?? "");
  query.set("words", getSelection().toString().trim().slice(0, 100));
  link.search = query;
});
// A closed dialog hands the focus back to its button, where Enter would open it again.
document.addEventListener("close", () => document.querySelector("dialog[open]") || present(), true);

// A name that is left open in a hidden tab goes back to the queue.
live.addEventListener("htmx:confirm", (event) => event.target.id === "hold" && document.hidden && event.preventDefault());

present();
searchIfLost();
