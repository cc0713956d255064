// Printing and copying players' answers.

async function copy(letter) {
  const text = letter.querySelector("textarea");
  const status = letter.querySelector("[role=status]");
  try {
    await navigator.clipboard.writeText(text.value);
    status.textContent = "Copied";
  } catch {
    // Plain http has no Clipboard API.
    text.hidden = false;
    text.select();
    status.textContent = document.execCommand("copy") ? "Copied" : "Copy the text below";
  }
}

document.addEventListener("click", (event) => {
  const letter = event.target.closest(".letter");
  if (event.target.closest("[data-copy]")) copy(letter);
  if (event.target.closest("[data-print]")) {
    for (const each of document.querySelectorAll(".letter")) {
      each.classList.toggle("alone", each === letter);
    }
    window.print();
  }
});
