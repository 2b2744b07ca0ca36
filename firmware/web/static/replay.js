// Steps through a past game. The server works out each position.

import { ask } from "./api.js";
import { drawBoard } from "./board.js";
import { refuse } from "./dom.js";
import { drawStory } from "./story.js";
import { words } from "./words.js";

const STEP_MS = 1100;
const view = document.querySelector("#replay");
const slider = view.querySelector("#step");
const playButton = view.querySelector("[data-go=play]");
let game = null,
  shown = null,
  fetching = false,
  stale = false,
  timer = null;

export async function showReplay(number) {
  [game, shown, slider.value] = [number, null, 0];
  setPlaying(false);
  view.classList.add("loading");
  await catchUp();
}

// The game being played grows and shrinks, and any other may have been asked for while the box was off.
export async function refreshReplay(table) {
  if (shown !== null && table.scene?.number !== game) return;
  stale = true;
  await catchUp();
}

// One request at a time, however fast the slider is dragged.
async function catchUp() {
  if (fetching) return;
  fetching = true;
  try {
    while (stale || shown !== slider.valueAsNumber) {
      stale = false;
      const [number, step] = [game, slider.valueAsNumber];
      const { steps, layout, scene } = await ask(`/api/games/${number}/steps/${step}?from=${shown ?? step}`);
      if (number !== game) continue;
      drawBoard(view.querySelector(".board"), layout, scene, { animate: shown !== null });
      drawStory(view, scene);
      [shown, slider.max] = [Math.min(step, steps), steps];
      view.querySelector("label").textContent = words("ui.replay.step", { number, step: shown, steps });
      view.classList.remove("loading");
    }
  } catch (error) {
    setPlaying(false);
    refuse(error.message);
  } finally {
    fetching = false;
  }
}

function go(step) {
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
  else go(slider.valueAsNumber + 1);
}

slider.addEventListener("input", catchUp);
view.querySelector(".row").addEventListener("click", ({ target }) => {
  const way = target.dataset.go,
    now = slider.valueAsNumber;
  if (!way) return;
  setPlaying(way === "play" && !timer);
  const start = slider.value === slider.max ? 0 : now + 1;
  go({ first: 0, back: now - 1, next: now + 1, last: slider.max, play: timer ? start : now }[way]);
});
