// Fix: opening and closing it, what is chosen in it, and sending it. Nothing reaches the box until Done.

import { sendAction } from "./actions.js";
import { showRefusal } from "./dom.js";
import { clearDraft, draftToSend, dropStaleChanges, isDraftEmpty, placeCar } from "./fix-draft.js";
import { sendWithRetries } from "./retry.js";
import { words } from "./words.js";

const section = document.querySelector("#fix");
export const chosen = { car: null, card: null, drop: null }; // a car's id, a card's number and a colour
let game = null,
  chosenCarIndex = 0,
  isSending = false;

export const redraw = () => section.dispatchEvent(new Event("fix-changed"));
export const hasFocus = () => section.contains(document.activeElement);

export const isFixing = () => !section.hidden;

export function setFixing(open) {
  const opens = open && !isFixing();
  if (open) section.hidden = false;
  else close();
  redraw();
  if (opens) section.querySelector(".ends").scrollIntoView({ block: "nearest" });
}

function close() {
  if (hasFocus()) document.querySelector("[data-key=fix]").focus({ preventScroll: true });
  section.hidden = true;
  [chosen.car, chosen.card, chosenCarIndex] = [null, null, 0];
  clearDraft();
}

// A car that the game moves gets a new id, and is then looked for where it stood in the list.
export function chosenCar({ cars }) {
  const car = cars.find(({ id }) => id === chosen.car) ?? cars[chosenCarIndex] ?? cars[0];
  [chosen.car, chosenCarIndex] = [car?.id, cars.indexOf(car)];
  return car;
}

export const chosenCard = () => (chosen.card ??= game.fixes.likelyCard);

export function choose(what, which) {
  chosen[what] = which;
  redraw();
}

// A drag, a tap on a space and the form all come here.
export function moveCar(car, place) {
  chosen.car = car.id;
  placeCar(car, place);
  setFixing(true);
}

// Call it with each new position. Fix closes when the game is over or another has begun.
export function updateFix(latest) {
  const isSameGame = latest.scene?.number === game?.scene?.number;
  game = latest;
  if (!game.fixes || !isSameGame) close();
  else if (!isSending) reviewDraft(); // the position that a fix makes may come before the answer to it
}

function reviewDraft() {
  if (dropStaleChanges(game)) showRefusal(words("ui.fix.moved-since"));
}

// With the verb `finish`, the game also ends there.
export async function sendDraft(follow, verb = "fix") {
  if (isSending) return;
  if (isDraftEmpty() && !follow) return setFixing(false);
  isSending = true;
  const isDone = await sendAction(game.stamp, { verb, ...draftToSend(), follow });
  isSending = false;
  if (isDone || !isFixing()) return setFixing(false);
  reviewDraft();
  redraw();
}

// For what is done at once, beside the draft. Fix stays open if there is still a draft to send.
export async function sendAtOnce(action) {
  if ((await sendWithRetries(action)) && isDraftEmpty()) setFixing(false);
}
