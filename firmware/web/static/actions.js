// Sends actions. Each names the position that it was meant for.

import { ask } from "./api.js";
import { refuse } from "./dom.js";

// As on the box, a tap counts only after a pause in the tapping, and once the result has had time to be seen.
const QUIET_MS = 500;
const view = document.querySelector("#table");
let sending = null, // the verb
  rolling = false,
  opensAt = 0,
  timer;

const isShut = () => Boolean(sending) || rolling || performance.now() < opensAt;

function show() {
  for (const group of view.querySelectorAll(".offers, .board")) group.setAttribute("aria-disabled", isShut());
  view.classList.toggle("rolling", rolling || sending === "pop");
  clearTimeout(timer);
  if (performance.now() < opensAt) timer = setTimeout(show, opensAt - performance.now() + 1);
}

export function shutFor(milliseconds) {
  opensAt = Math.max(opensAt, performance.now() + milliseconds);
  show();
}

export function dieIsRolling(now) {
  rolling = now;
  show();
}

// For what a finger may do by accident.
export function tap(stamp, action) {
  const counts = !isShut();
  shutFor(QUIET_MS);
  if (counts) send(stamp, action);
}

// For what is plainly meant. Resolves to whether the box did it.
export async function send(stamp, action) {
  if (sending) return false;
  sending = action.verb;
  shutFor(QUIET_MS);
  refuse("");
  try {
    await ask("/api/act", { ...action, stamp });
    return true;
  } catch (error) {
    refuse(error.message);
    return false;
  } finally {
    sending = null;
    show();
  }
}

document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
});
