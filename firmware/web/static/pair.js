// The pairing page. A scanned QR code arrives as the path.

import { ask } from "./api.js";
import { reloadUnlessIn, words } from "./words.js";

const LOOK_AGAIN_MS = 3000;
const field = document.querySelector("#code");
const problem = document.querySelector(".problem");

async function pair(code) {
  problem.textContent = "";
  try {
    await ask("/api/pair", { code });
    await ask("/api/state").catch((error) => {
      throw error.status === 401 ? new Error(words("ui.pair.cookies")) : error;
    });
    location.replace("/");
  } catch (error) {
    problem.textContent = error.message;
    field.select();
  }
}

document.querySelector("form").addEventListener("submit", (event) => {
  event.preventDefault();
  pair(field.value);
});

// The box pushes no updates to a browser that has not paired, so this one polls.
async function watchLanguage() {
  const answer = document.hidden ? null : await fetch("/", { method: "HEAD" }).catch(() => null);
  if (answer?.ok) reloadUnlessIn(answer.headers.get("Content-Language"));
  setTimeout(watchLanguage, LOOK_AGAIN_MS);
}

setTimeout(watchLanguage, LOOK_AGAIN_MS);

const scanned = location.pathname.slice(1);
history.replaceState(null, "", "/");
// A paired browser comes here too when it follows a link, because its cookie is not sent from another site.
ask("/api/state").then(
  () => location.replace("/"),
  () => scanned && pair(scanned),
);
