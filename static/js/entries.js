// An entry's form shows only the fields that its kind uses.

function showFieldsOfKind() {
  for (const control of document.querySelectorAll("[data-kinds]")) {
    // A hidden control that the browser found invalid would block the form without a word.
    control.disabled = control.closest(".field").hidden = !control.dataset.kinds.split(" ").includes(control.form.elements.kind.value);
  }
}

document.addEventListener("change", showFieldsOfKind);
document.addEventListener("htmx:afterSwap", showFieldsOfKind);
showFieldsOfKind();
