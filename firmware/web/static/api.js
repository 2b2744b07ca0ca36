// Requests to the box. A refusal becomes an Error whose message is a sentence.

import { words } from "./words.js";

export function sentence(text) {
  return text[0].toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? "" : ".");
}

export async function ask(path, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), 25000);
  let response, answer;
  try {
    response = await fetch(path, { ...(body ? post : {}), signal: patience.signal });
    answer = await response.json().catch(() => ({}));
  } catch {
    throw new Error(words("ui.no-answer"));
  } finally {
    clearTimeout(timer);
  }
  if (response.ok) return answer;
  const reason = answer.error || words("ui.error", { status: response.status });
  throw Object.assign(new Error(sentence(reason)), { status: response.status });
}
