// Buttons that copy a field. Without HTTPS there is no clipboard, so the field is only selected.

for (const button of document.querySelectorAll("[data-copy]")) {
  button.addEventListener("click", () => {
    const field = document.getElementById(button.dataset.copy);
    field.select();
    navigator.clipboard?.writeText(field.value).then(() => toast(button.dataset.copied, "success"));
  });
}
