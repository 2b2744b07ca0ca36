// The pairing page. A scanned QR code arrives as the path.

import { ask } from "./api.js";
import { words } from "./words.js";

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

const scanned = location.pathname.slice(1);
history.replaceState(null, "", "/");
// A paired browser comes here too when it follows a link, because its cookie is not sent from another site.
ask("/api/state").then(
  () => location.replace("/"),
  () => scanned && pair(scanned),
);
