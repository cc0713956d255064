// The shell's addresses, and asking the server.

import { fetchWithin, nullIfUnreachable, waitAskedBy } from "../contact.js";

const PATIENCE_MS = 8000;
const NO_ANSWER =
  "The laptop did not answer, so that may not be saved. Look again when you are back in range.";

export const addresses = JSON.parse(document.getElementById("addresses").textContent);

export const keptSheet = { name: "sheet", url: addresses.shell, label: "My sheet" };

const send = (url, options) => fetchWithin(PATIENCE_MS, url, options).catch(nullIfUnreachable);

/** Posts a form without leaving the page. Returns what went wrong in words, if anything did. */
export async function post(form, button) {
  const response = await send(button?.getAttribute("formaction") ?? form.action, {
    method: "POST",
    body: new URLSearchParams(new FormData(form)),
    redirect: "manual",
  });
  if (response?.type === "opaqueredirect") return "";
  return (response && (await refusalOn(response))) ?? NO_ANSWER;
}

async function refusalOn(response) {
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  return page.querySelector(":is(h1, .hero) + [role=alert]")?.textContent;
}

/** The status is 0 if nothing answered, or if what answered was not JSON. */
export async function ask(url, options = {}) {
  const response = await send(url, options);
  if (!response) return { status: 0, body: {} };
  const { status } = response;
  if (status === 503 && response.headers.get("Content-Type")?.includes("html")) {
    return { status, body: { message: await refusalOn(response) } };
  }
  const body = await response.json().catch(() => null);
  if (!body) return { status: status === 503 ? 503 : 0, body: {} };
  return { status, body, wait: waitAskedBy(response) };
}
