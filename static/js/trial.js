// A job's end reloads the page. The tried name is no unsaved work that should stop it, and comes back after it.
document.addEventListener("DOMContentLoaded", () => {
  const box = document.getElementById("tried-name");
  const key = `tried:${location.pathname}`;
  const kept = JSON.parse(sessionStorage.getItem(key));
  sessionStorage.removeItem(key);
  box.addEventListener("input", () => (box.defaultValue = box.value));
  addEventListener("pagehide", () => {
    sessionStorage.setItem(key, JSON.stringify({ text: box.value, focused: document.activeElement === box }));
  });
  if (!kept?.text || performance.getEntriesByType("navigation")[0].type !== "reload") return;
  box.value = box.defaultValue = kept.text;
  if (kept.focused) box.focus();
  htmx.process(box.form);
  htmx.trigger(box, "input");
});
