// Signing out erases the stored sheets. Spends stay, to be sent when their maker is back.

import { all, revise } from "./store.js";

async function mayLeave() {
  const pending = (await all("spends")).filter((spend) => spend.state === "pending").length;
  const warning =
    `${pending === 1 ? "1 spend has" : `${pending} spends have`} not reached the laptop. ` +
    "Open My sheet in range to send what is pending. Otherwise it waits here until you sign " +
    "in again. Sign out anyway?";
  if (pending && !confirm(warning)) return false;
  await revise("sheets", () => null);
  return true;
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.getAttribute("action") !== "/sign-out/") return;
  event.preventDefault();
  // A browser that refuses storage has nothing to erase.
  if (await mayLeave().catch(() => true)) form.submit();
});
