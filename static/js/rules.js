// The rule editor: adding and removing conditions, and leaving by Esc.

const conditions = document.getElementById("conditions");
const blank = conditions.firstElementChild.cloneNode(true);

function addCondition() {
  const row = conditions.appendChild(blank.cloneNode(true));
  for (const box of row.querySelectorAll("input")) box.value = "";
  row.querySelector("select").selectedIndex = 0;
  row.querySelector("input").focus();
}

document.getElementById("add-condition").addEventListener("click", addCondition);

conditions.addEventListener("click", ({ target }) => {
  const row = target.closest("[data-remove]")?.parentElement;
  if (!row) return;
  row.remove();
  if (!conditions.children.length) addCondition();
  conditions.dispatchEvent(new Event("input", { bubbles: true }));
});

// Once something is typed, Esc belongs to the boxes' own lists, and must not throw the rule away.
let typed = false;
document.addEventListener("input", () => (typed = true));
document.addEventListener("keydown", ({ key }) => key === "Escape" && !typed && document.getElementById("cancel").click());
