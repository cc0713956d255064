// Signing out erases the stored sheets, boards and copies of unsent forms. Spends and unsent
// duels stay, to be sent when their maker is back.

import { eraseEveryDraft, everyDraft } from "../drafts/store.js";
import { forgetEveryPage } from "../kept/list.js";
import { leaveBy } from "../leaving.js";
import { boardWarning, eraseBoards } from "../offline/every-page.js";
import { all, revise } from "./store.js";

/** A browser may refuse storage, and then has nothing in it. */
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
  const warnings = [
    pending &&
      `${pending === 1 ? "1 spend has" : `${pending} spends have`} not reached the laptop. ` +
        "Open My sheet in range to send what is pending. Otherwise it waits here until you " +
        "sign in again.",
    await boardWarning().catch(console.warn),
    everyDraft().some(([, draft]) => !draft.isSlight) &&
      "What was typed into a form on this device, and never saved, will be erased.",
  ].filter(Boolean);
  if (warnings.length && !confirm(`${warnings.join(" ")} Sign out anyway?`)) return false;
  eraseEveryDraft();
  forgetEveryPage();
  await unlessRefused(() => revise("sheets", () => null));
  await unlessRefused(eraseBoards);
  return true;
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.getAttribute("action") !== "/sign-out/") return;
  event.preventDefault();
  leaveBy(async () => (await mayLeave()) && form.submit());
});
