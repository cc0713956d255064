// Talking to our own API from a page.

import { fetchWithin, nullIfUnreachable } from "./contact.js";

const PATIENCE_MS = 8000;

/** The server said no, or could not be reached. */
export class Refusal extends Error {
  constructor({ code, message, fields, squares = [] }) {
    super(fields ? Object.values(fields).flat().join(" ") : message);
    this.code = code;
    this.squares = squares;
  }
}

/** Plain http has no crypto.randomUUID. */
export function newOperationId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const hex = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return hex.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

async function request(url, options, onHeaders) {
  const response = await fetchWithin(PATIENCE_MS, url, options).catch(nullIfUnreachable);
  // What is not JSON came from a router or a proxy.
  const body = await response?.json().catch(() => undefined);
  if (body === undefined) {
    const message = "The laptop did not answer. Check the Wi-Fi, then look before you try again.";
    throw new Refusal({ code: "unreachable", message });
  }
  if (response.status === 401) body.message = "You are signed out. Reload the page to sign in.";
  if (!response.ok) throw new Refusal(body);
  onHeaders?.(response.headers);
  return body;
}

export function get(url) {
  return request(url, {});
}

/** Posts under one operation id, so that a second try after a lost reply counts once. */
export async function post(url, body, onHeaders) {
  const options = {
    method: "POST",
    headers: {
      "Content-Type": "application/json",
      "Idempotency-Key": newOperationId(),
      "X-CSRFToken": document.querySelector("[name=csrfmiddlewaretoken]").value,
    },
    body: JSON.stringify(body),
  };
  try {
    return await request(url, options, onHeaders);
  } catch (refusal) {
    if (refusal.code !== "unreachable") throw refusal;
    return request(url, options, onHeaders);
  }
}
