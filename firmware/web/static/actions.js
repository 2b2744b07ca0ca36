// Sends actions to the box, and ignores taps that come too fast. Each action carries its position's stamp.

import { ask } from "./api.js";
import { showRefusal } from "./dom.js";

const view = document.querySelector("#play");
let activity = { rolling: false, lookSeconds: 0, quietSeconds: 0 }, // as the box last sent it
  sendingVerb = null,
  blockedUntil = 0,
  timer;

const isBlocked = () => Boolean(sendingVerb) || activity.rolling || performance.now() < blockedUntil;

function showBlocked() {
  for (const group of view.querySelectorAll(".offers, .board")) group.setAttribute("aria-disabled", isBlocked());
  view.classList.toggle("rolling", activity.rolling || sendingVerb === "pop");
  clearTimeout(timer);
  if (performance.now() < blockedUntil) timer = setTimeout(showBlocked, blockedUntil - performance.now() + 1);
}

function blockTaps(seconds) {
  blockedUntil = Math.max(blockedUntil, performance.now() + 1000 * seconds);
  showBlocked();
}

export function setActivity(latest) {
  activity = latest;
  showBlocked();
}

// Gives the players time to see a new position.
export const blockTapsForResult = () => blockTaps(activity.lookSeconds);

// For a control that may be tapped twice by accident.
export function sendTap(stamp, action) {
  const counts = !isBlocked();
  blockTaps(activity.quietSeconds);
  if (counts) sendAction(stamp, action);
}

// For a deliberate gesture, such as a drag. Resolves to whether the box carried it out.
export async function sendAction(stamp, action) {
  if (sendingVerb) return false;
  sendingVerb = action.verb;
  blockTaps(activity.quietSeconds);
  showRefusal("");
  try {
    await ask("/api/act", { ...action, stamp });
    return true;
  } catch (error) {
    showRefusal(error.message);
    return false;
  } finally {
    sendingVerb = null;
    showBlocked();
  }
}

document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
});
