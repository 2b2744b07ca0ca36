// Set up: follows the box's form, and sends the family's answers when they are ready.

import { answersOver, laying, starting } from "./answers.js";
import { ask } from "./api.js";
import { fill } from "./dom.js";
import { handOver } from "./draft.js";
import { formControls } from "./form.js";
import { insist } from "./insist.js";
import { oneAtATime } from "./one-at-a-time.js";
import { words } from "./words.js";

const view = document.querySelector("#set-up");
let form = null,
  controls = null,
  table = null,
  busy = false;

export function followTable(latest) {
  table = latest;
}

export const refreshSetUp = oneAtATime(async () => {
  const before = form;
  form = await ask("/api/set-up");
  if (gamesOf(form) !== gamesOf(before)) {
    controls = formControls(form, { changed: draw, start, lay });
    fill(view, controls.elements);
  }
  draw();
});

const gamesOf = (which) => which?.games.map(({ title }) => title).join();

function draw() {
  controls?.show(answersOver(form), { canLay: Boolean(table?.fixes?.track), busy });
}

// Each try takes the box's latest form, so that it cannot wipe what the box has only just learned.
async function send(prepare, agreed) {
  if (busy) return;
  busy = true;
  draw();
  let forget;
  const done = await insist(async (stamp) => {
    await refreshSetUp();
    if (!agreed(stamp)) return null;
    const { action, keys } = prepare(answersOver(form));
    forget = handOver(keys);
    return action;
  });
  busy = false;
  if (done) {
    forget();
    location.hash = "#table";
  }
  draw();
}

// If another phone has chosen a game without a track meanwhile, there is none to lay.
const lay = () => send(laying, () => answersOver(form).track);

// The family is asked once about each game that starting would end, and also if the page has not heard the latest.
function start() {
  let givenUp = null;
  send(starting, (stamp) => {
    const scene = table?.scene;
    const nothingToEnd = table?.stamp === stamp && (!scene || scene.over || !table.canUndo);
    if (nothingToEnd || scene?.number === givenUp) return true;
    givenUp = scene?.number;
    return confirm(words("ui.set-up.sure"));
  });
}

window.addEventListener("storage", draw);
