// The shell's addresses, and asking the server.

const PATIENCE_MS = 8000;

export const addresses = JSON.parse(document.getElementById("addresses").textContent);

/** The status is 0 if nothing answered, or if what answered was not JSON. */
export async function ask(url, options = {}) {
  let response;
  try {
    response = await fetch(url, { ...options, signal: AbortSignal.timeout(PATIENCE_MS) });
    return { status: response.status, body: await response.json() };
  } catch {
    return { status: response?.status === 503 ? 503 : 0, body: {} };
  }
}
