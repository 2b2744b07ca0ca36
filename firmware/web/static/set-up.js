// Set up: follows the box's form, and sends the family's answers when they are ready.

import { currentAnswers, layTrackRequest, startRequest } from "./answers.js";
import { ask } from "./api.js";
import { fill } from "./dom.js";
import { prepareToClear } from "./set-up-draft.js";
import { formControls } from "./form.js";
import { sendWithRetries } from "./retry.js";
import { oneAtATime } from "./one-at-a-time.js";
import { words } from "./words.js";

const view = document.querySelector("#set-up");
let form = null,
  controls = null,
  game = null,
  busy = false;

export function setLiveGame(latest) {
  game = latest;
}

export const refreshSetUp = oneAtATime(async () => {
  const before = form;
  form = await ask("/api/set-up");
  if (gameTitles(form) !== gameTitles(before)) {
    controls = formControls(form, { changed: draw, start, lay });
    fill(view, controls.elements);
  }
  draw();
});

const gameTitles = (someForm) => someForm?.games.map(({ title }) => title).join();

function draw() {
  controls?.show(currentAnswers(form), { canLay: Boolean(game?.fixes?.track), busy });
}

// Each try takes the box's latest form, so that it cannot wipe what the box has only just learned.
async function submit(makeRequest, mayProceed) {
  if (busy) return;
  busy = true;
  draw();
  let clearEdits;
  const done = await sendWithRetries(async (stamp) => {
    await refreshSetUp();
    if (!mayProceed(stamp)) return null;
    const { action, keys } = makeRequest(currentAnswers(form));
    clearEdits = prepareToClear(keys);
    return action;
  });
  busy = false;
  if (done) {
    clearEdits();
    location.hash = "#play";
  }
  draw();
}

// If another phone has chosen a game without a track meanwhile, there is none to lay.
const lay = () => submit(layTrackRequest, () => currentAnswers(form).track);

// Asks before ending a game in progress, once for each game. It also asks if the page is behind and cannot tell.
function start() {
  let confirmedGame = null;
  submit(startRequest, (stamp) => {
    const scene = game?.scene;
    const nothingToEnd = game?.stamp === stamp && !game.inProgress;
    if (nothingToEnd || scene?.number === confirmedGame) return true;
    confirmedGame = scene?.number;
    return confirm(words("ui.set-up.sure"));
  });
}

window.addEventListener("storage", draw);
