// The keyboard. A key presses the control whose data-key names it, so the pages say what the keys do.
// While the page waits for the server, keys are kept and then played in order: none is lost.

const waiting = [];
const holds = new Set();

// An answer holds the keys, and so does a list that they are meant for. A search lets letters be typed meanwhile.
document.addEventListener("htmx:beforeSend", async ({ detail: { xhr, target, requestConfig } }) => {
  if (!target.matches("#live, [data-results]")) return;
  const hold = { butNotTyping: requestConfig.triggeringEvent?.type === "input" };
  holds.add(hold);
  await new Promise((resolve) => xhr.addEventListener("loadend", resolve));
  holds.delete(hold);
  while (waiting.length && !mustWait(waiting[0])) replay(waiting.shift());
});

function mustWait({ key }) {
  const typing = key.length === 1 || key === "Backspace";
  return [...holds].some((hold) => !(hold.butNotTyping && typing));
}

/** The keys typed ahead were meant for a page that did not come. */
export function dropKeys() {
  waiting.length = 0;
}

export const keysWait = () => waiting.length > 0;

export function highlight(option) {
  if (!option) return;
  for (const other of optionsIn(option.closest("dialog") ?? document)) other.removeAttribute("aria-current");
  option.setAttribute("aria-current", "true");
  option.scrollIntoView({ block: "nearest" });
  option.dispatchEvent(new Event("highlighted", { bubbles: true }));
}

/** A Latin letter is itself; in other alphabets the key's place on the keyboard decides. */
function nameOf({ key, code, shiftKey }) {
  if (key === "/" || key === "?") return key;
  if (code.startsWith("Digit")) return (shiftKey && !/\d/.test(key) ? "Shift+" : "") + code.slice(5);
  if (/^[a-z]$/i.test(key)) return key.toLowerCase();
  if (code.startsWith("Key")) return code.slice(3).toLowerCase();
  if (code === "Slash") return shiftKey ? "?" : "/";
  return key === " " ? "Space" : key;
}

function within(scope, selector) {
  const dialog = scope instanceof HTMLDialogElement ? scope : null;
  const found = [...scope.querySelectorAll(selector)];
  return found.filter((each) => each.closest("dialog") === dialog && !each.closest("[hidden]") && !each.disabled);
}

const optionsIn = (scope) => within(scope, "[data-option]");
const isTextField = (element) => element.matches("textarea, select, input:not([type=checkbox])");

/** Do what the key stands for. False leaves it to the browser. */
function press(event) {
  const name = nameOf(event);
  const focused = document.activeElement;
  const dialog = focused.closest("dialog[open]") ?? [...document.querySelectorAll("dialog[open]")].pop();
  const scope = dialog ?? document;
  const options = optionsIn(scope);
  const current = options.find((option) => option.hasAttribute("aria-current"));

  if (name === "Escape") {
    dialog ? dialog.close() : focused.blur();
    return true;
  }
  if ((name === "ArrowDown" || name === "ArrowUp") && options.length) {
    // A list of ticks takes over from its search box, so that Space ticks.
    current?.closest(".ticks")?.focus();
    highlight(options[options.indexOf(current) + (name === "ArrowDown" ? 1 : -1)]);
    return true;
  }
  // The search may have opened by itself just before its key was pressed.
  if (name === "/" && focused.matches("#picker input") && !focused.value) return true;
  if (isTextField(focused) && name !== "Enter") return false;
  if ((name === "Enter" || name === "Space") && focused.matches("a, button, summary")) return false;
  if (name === "Space" && focused.matches("input")) return false;

  const controls = within(scope, `[data-key~="${CSS.escape(name)}"]`);
  const control = controls.find((each) => [null, current].includes(each.closest("[data-keys]")));
  const ticks = name === "Space" && current?.matches("label");
  const target = control ?? (ticks || (name === "Enter" && current?.matches("button")) ? current : null);
  // A key that is held down must not answer one name after another.
  if (!target || event.repeat) return Boolean(target);
  isTextField(target) ? target.focus() : target.click();
  if (ticks) current.closest(".ticks").focus();
  return true;
}

/** The browser's own part has to be done by hand for a key that was kept. */
function replay(event) {
  const field = document.activeElement;
  if (press(event) || !field.matches("input:not([type=checkbox], [type=number])")) return;
  const { selectionStart: start, selectionEnd: end } = field;
  if (event.key === "Backspace") field.setRangeText("", start === end ? Math.max(start - 1, 0) : start, end, "end");
  else if (event.key.length === 1) field.setRangeText(event.key, start, end, "end");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

const KEPT = /^(.|Enter|Escape|Backspace|ArrowUp|ArrowDown)$/u;

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || !KEPT.test(event.key)) return;
  if (waiting.length || mustWait(event)) {
    if (!event.repeat) waiting.push(event);
    event.preventDefault();
  } else if (press(event)) {
    event.preventDefault();
  }
});

document.addEventListener("click", ({ target }) => {
  const form = target.closest("[data-tick-every]")?.form;
  const boxes = [...(form?.querySelectorAll("input[type=checkbox]:enabled") ?? [])];
  const allTicked = boxes.every((box) => box.checked);
  for (const box of boxes) if (box.checked === allTicked) box.click();
});
