// Requests to the box. A refusal becomes an Error whose message is a sentence.

import constants from "./constants.js";
import { words } from "./words.js";

const TIMEOUT_MS = 1000 * (constants.answerSeconds + 5); // so that the server gives up first, and says why

export function asSentence(text) {
  return text[0].toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? "" : ".");
}

export const ask = async (path, body) => (await request(path, body)).answer;

export const fetchStamp = async () => (await request("/api/state")).headers.get("Stamp");

async function request(path, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), TIMEOUT_MS);
  let response, answer;
  try {
    response = await fetch(path, { ...(body ? post : {}), signal: timeout.signal });
    answer = await response.json().catch((error) => (response.ok ? Promise.reject(error) : {}));
  } catch {
    throw new Error(words("ui.no-answer"));
  } finally {
    clearTimeout(timer);
  }
  const { ok, status, headers } = response;
  if (ok) return { answer, headers };
  const reason = answer.error || words("ui.error", { status });
  throw Object.assign(new Error(asSentence(reason)), { status, movedOn: status === 409 && headers.has("Retry-After") });
}
