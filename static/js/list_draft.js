// Any change shows its outcome at once.
document.getElementById("list-draft").addEventListener("change", (event) => {
  event.currentTarget.requestSubmit(document.getElementById("redraft"));
});
