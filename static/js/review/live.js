// The page's #live part, which the server's answer to any of its forms replaces.
import { dropKeys } from "./keys.js";

export const live = document.getElementById("live");

/** Listen for an htmx event of #live itself, not of the smaller parts that load inside it. */
export function onLive(name, listener) {
  live.addEventListener(name, ({ detail }) => detail.target === live && listener(detail));
}

onLive("htmx:afterRequest", ({ successful }) => {
  if (!successful || live.querySelector("[data-interrupt]")) dropKeys();
});

// A double click is one answer: its second half must not land on the next case.
live.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button")?.type === "submit") event.preventDefault();
});
