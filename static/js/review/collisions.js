import { highlight } from "./keys.js";
import { live, onLive } from "./live.js";
import "./picker.js";

const cards = () => [...live.querySelectorAll("[data-option]")];
let place = 0;

live.addEventListener("click", ({ target }) => highlight(target.closest("[data-option]:not([aria-current])")));

// A settled collision leaves the list, and the one that takes its place is next.
onLive("htmx:beforeSwap", () => (place = cards().findIndex((card) => card.hasAttribute("aria-current"))));
onLive("htmx:afterSettle", () => highlight(cards()[Math.min(Math.max(place, 0), cards().length - 1)]));
