// Requests to the box. A refusal becomes an Error whose message is a sentence.

import { words } from "./words.js";

export function sentence(text) {
  return text[0].toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? "" : ".");
}

export const ask = async (path, body) => (await request(path, body)).answer;

export const freshStamp = async () => (await request("/api/state")).headers.get("Stamp");

async function request(path, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), 25000);
  let response, answer;
  try {
    response = await fetch(path, { ...(body ? post : {}), signal: patience.signal });
    answer = await response.json().catch((error) => (response.ok ? Promise.reject(error) : {}));
  } catch {
    throw new Error(words("ui.no-answer"));
  } finally {
    clearTimeout(timer);
  }
  const { ok, status, headers } = response;
  if (ok) return { answer, headers };
  const reason = answer.error || words("ui.error", { status });
  throw Object.assign(new Error(sentence(reason)), { status, movedOn: status === 409 && headers.has("Retry-After") });
}
