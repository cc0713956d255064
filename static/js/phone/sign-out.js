// Signing out erases the stored sheets and the copies of unsent forms. Spends stay, to be sent
// when their maker is back.

import { all, revise } from "./store.js";

/** Begins the key of each form's copy in localStorage. */
export const DRAFT = "draft ";

/** A browser may refuse either store, and then has nothing in that one. */
async function unlessRefused(use) {
  try {
    return await use();
  } catch {
    return [];
  }
}

async function mayLeave() {
  const spends = await unlessRefused(() => all("spends"));
  const pending = spends.filter((spend) => spend.state === "pending").length;
  const keys = await unlessRefused(() => Object.keys(localStorage));
  const drafts = keys.filter((key) => key.startsWith(DRAFT));
  const warnings = [
    pending &&
      `${pending === 1 ? "1 spend has" : `${pending} spends have`} not reached the laptop. ` +
        "Open My sheet in range to send what is pending. Otherwise it waits here until you " +
        "sign in again.",
    drafts.length && "What you wrote for downtime and did not send or keep will be erased.",
  ].filter(Boolean);
  if (warnings.length && !confirm(`${warnings.join(" ")} Sign out anyway?`)) return false;
  for (const key of drafts) localStorage.removeItem(key);
  await unlessRefused(() => revise("sheets", () => null));
  return true;
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.getAttribute("action") !== "/sign-out/") return;
  event.preventDefault();
  if (await mayLeave()) form.submit();
});
