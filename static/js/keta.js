// Behaviour that every page shares. The content security policy allows no inline handlers.

// On a slow line a page is seen before its other scripts arrive. What is chosen or pressed meanwhile waits for them.
{
  const loading = new AbortController();
  const held = new Map();
  const options = { capture: true, signal: loading.signal };
  const hold = (event, control, again) => {
    event.preventDefault();
    event.stopPropagation();
    held.set(control, again);
  };
  addEventListener("change", (event) => {
    const control = event.target;
    hold(event, control, () => control.dispatchEvent(new Event("change", { bubbles: true })));
  }, options);
  addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (button) hold(event, button, () => button.click());
  }, options);
  // On the window, which hears of it after htmx has on the document.
  addEventListener("DOMContentLoaded", () => {
    loading.abort();
    for (const again of held.values()) again();
  });
}

// The server shows times in this zone.
document.cookie = `zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}; path=/; max-age=31536000; samesite=lax`;

// A form that changes something is sent once, however often its button is pressed.
{
  const sent = new Set();
  const drop = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  // The second half of a double click may already fall on the next page.
  addEventListener("click", (event) => {
    const button = event.target.closest("button");
    const posts = button?.matches("[hx-post]") || (button?.type === "submit" && button.form?.matches("[method=post], [hx-post]"));
    if (posts && event.detail > 1) drop(event);
  }, true);
  addEventListener("submit", (event) => sent.has(event.target) && drop(event), true);
  addEventListener("submit", ({ target, defaultPrevented }) => {
    if (!defaultPrevented && target.matches("[method=post]")) sent.add(target);
  });
  // The page may stay: the answer was a download, or the user stopped it or came back.
  for (const name of ["pageshow", "input"]) addEventListener(name, () => sent.clear());
  if (window.navigation) navigation.addEventListener("navigateerror", () => sent.clear());
  else addEventListener("submit", () => setTimeout(() => sent.clear(), 10_000));
  // htmx would keep the second press, and send it after the first.
  addEventListener("htmx:confirm", (event) => {
    const { elt, verb, triggeringEvent } = event.detail;
    const pressed = ["click", "submit"].includes(triggeringEvent?.type);
    if (verb !== "get" && pressed && elt.matches(".htmx-request:not([hx-sync])")) event.preventDefault();
  });
}

// A job's end reloads the page, but not while that would lose a file or text, or stop the next page from coming.
{
  const LINK_PATIENCE_MS = 3000;
  let choosing = false;
  let sending = false;
  let leftAt = -Infinity;
  addEventListener("click", ({ target }) => (choosing = target.matches("input[type=file]")));
  for (const name of ["change", "cancel"]) addEventListener(name, () => (choosing = false), true);
  addEventListener("submit", (event) => (sending ||= !event.defaultPrevented && event.target.method === "post"));
  // A link may be a download, after which this page stays.
  addEventListener("beforeunload", () => (leftAt = performance.now()));
  addEventListener("pageshow", ({ persisted }) => (sending &&= !persisted));
  document.addEventListener("htmx:beforeOnLoad", (event) => {
    const { xhr, requestConfig } = event.detail;
    if (requestConfig.verb !== "get" || !xhr.getResponseHeader("HX-Refresh")) return;
    const writing = [...document.querySelectorAll("textarea")].some((area) => area.value !== area.defaultValue);
    if (choosing || sending || writing || performance.now() - leftAt < LINK_PATIENCE_MS) event.preventDefault();
  });
}

// htmx logs a request as an error even when a newer one replaced it, or its page was left.
document.addEventListener("DOMContentLoaded", () => {
  htmx.logger = (_element, name, detail) => {
    if (name === "htmx:sendAbort" || name === "htmx:afterRequest") delete detail.error;
  };
});

function toast(text, level = "info") {
  const notice = Object.assign(document.createElement("p"), { className: `notice ${level}`, textContent: text });
  document.getElementById("toasts").append(notice);
  setTimeout(() => notice.remove(), 8000);
}

document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  toast(xhr.status === 422 ? xhr.responseText : document.getElementById("toasts").dataset.failed, "error");
});
document.addEventListener("htmx:sendError", () => toast(document.getElementById("toasts").dataset.offline, "error"));

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

document.addEventListener("change", ({ target }) => {
  if ("tickAll" in target.dataset) {
    for (const box of document.getElementsByName(target.dataset.tickAll)) box.checked = target.checked;
  }
  if (target.closest("[data-submit-on-change]")) target.form.requestSubmit();
});

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-open]");
  if (opener) document.getElementById(opener.dataset.open).showModal();
  target.closest("[data-close]")?.closest("dialog").close();
});
