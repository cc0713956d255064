// Narrows the list of characters as a name is typed. Those who are ticked stay in sight.

const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const filter = document.querySelector("[data-filter]");

if (filter) {
  filter.hidden = false;
  filter.addEventListener("keydown", (event) => {
    if (event.key === "Enter") event.preventDefault();
  });
  filter.addEventListener("input", () => {
    const wanted = plain(filter.value.trim());
    for (const chip of filter.form.querySelectorAll(".chip")) {
      chip.hidden = !(chip.control.checked || plain(chip.textContent).includes(wanted));
    }
  });
}
