// The shell's addresses, and asking the server.

const PATIENCE_MS = 8000;
const PROBE_PATIENCE_MS = 4000;
const NO_ANSWER =
  "The laptop did not answer, so that may not be saved. Look again when you are back in range.";

export const addresses = JSON.parse(document.getElementById("addresses").textContent);

export function doesAnswer() {
  const probe = fetch(addresses.health, { signal: AbortSignal.timeout(PROBE_PATIENCE_MS) });
  return probe.then((reply) => reply.ok).catch(() => false);
}

/** Posts a form without leaving the page. Returns what went wrong in words, if anything did. */
export async function post(form, button) {
  try {
    const response = await fetch(button?.getAttribute("formaction") ?? form.action, {
      method: "POST",
      body: new URLSearchParams(new FormData(form)),
      redirect: "manual",
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    if (response.type === "opaqueredirect") return "";
    return (await refusalOn(response)) ?? NO_ANSWER;
  } catch {
    return NO_ANSWER;
  }
}

async function refusalOn(response) {
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  return page.querySelector(":is(h1, .hero) + [role=alert]")?.textContent;
}

/** The status is 0 if nothing answered, or if what answered was not JSON. */
export async function ask(url, options = {}) {
  let response;
  try {
    response = await fetch(url, { ...options, signal: AbortSignal.timeout(PATIENCE_MS) });
    if (response.status === 503 && response.headers.get("Content-Type")?.includes("html")) {
      return { status: 503, body: { message: await refusalOn(response) } };
    }
    return { status: response.status, body: await response.json() };
  } catch {
    return { status: response?.status === 503 ? 503 : 0, body: {} };
  }
}
