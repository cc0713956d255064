// Opens the print dialog: by the button, and by itself when a print button led here.

document.getElementById("print").addEventListener("click", () => window.print());

window.addEventListener("load", async () => {
  if (location.hash !== "#print") return;
  history.replaceState(null, "", location.pathname);
  await document.fonts.ready;
  window.print();
});
