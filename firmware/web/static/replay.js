// Steps through a past game. The server works out each position.

import { ask } from "./api.js";
import { drawBoard } from "./board.js";
import { showRefusal } from "./dom.js";
import { drawGameInfo } from "./game-info.js";
import { words } from "./words.js";

const STEP_MS = 1100;
const view = document.querySelector("#replay");
const slider = view.querySelector("#step");
const playButton = view.querySelector("[data-go=play]");
let gameNumber = null,
  shownStep = null,
  fetching = false,
  stale = false,
  timer = null;

export async function showReplay(number) {
  [gameNumber, shownStep, slider.value] = [number, null, 0];
  setPlaying(false);
  view.classList.add("loading");
  await catchUp();
}

// Fetches the step again if this is the game being played, or if it has not loaded yet because the box was off.
export async function refreshReplay(liveGame) {
  if (shownStep !== null && liveGame.scene?.number !== gameNumber) return;
  stale = true;
  await catchUp();
}

// One request at a time, however fast the slider is dragged.
async function catchUp() {
  if (fetching) return;
  fetching = true;
  try {
    while (stale || shownStep !== slider.valueAsNumber) {
      stale = false;
      const [number, step] = [gameNumber, slider.valueAsNumber];
      const { steps, layout, scene } = await ask(`/api/games/${number}/steps/${step}?from=${shownStep ?? step}`);
      if (number !== gameNumber) continue;
      drawBoard(view.querySelector(".board"), layout, scene, { animate: shownStep !== null });
      drawGameInfo(view, scene);
      [shownStep, slider.max] = [Math.min(step, steps), steps];
      view.querySelector("label").textContent = words("ui.replay.step", { number, step: shownStep, steps });
      view.classList.remove("loading");
    }
  } catch (error) {
    setPlaying(false);
    showRefusal(error.message);
  } finally {
    fetching = false;
  }
}

function goTo(step) {
  slider.value = step;
  catchUp();
}

function setPlaying(on) {
  clearInterval(timer);
  timer = on ? setInterval(advance, STEP_MS) : null;
  playButton.textContent = words(on ? "ui.replay.pause" : "ui.replay.play");
}

function advance() {
  if (view.hidden || slider.value === slider.max) setPlaying(false);
  else goTo(slider.valueAsNumber + 1);
}

slider.addEventListener("input", catchUp);
view.querySelector(".row").addEventListener("click", ({ target }) => {
  const command = target.dataset.go,
    now = slider.valueAsNumber;
  if (!command) return;
  setPlaying(command === "play" && !timer);
  const start = slider.value === slider.max ? 0 : now + 1;
  goTo({ first: 0, back: now - 1, next: now + 1, last: slider.max, play: timer ? start : now }[command]);
});
