// The menu: bedtime, a latecomer, a seat that changes hands, and another game for the same players.
// A control that does not apply stays in its place, so that nothing moves under a finger as the game goes on.

import { ask } from "./api.js";
import { art, field, fill, html, setSeatColours, showRefusal } from "./dom.js";
import { setFixing } from "./fix.js";
import { arrange, lastingList } from "./lasting.js";
import { drawPlayer } from "./players.js";
import { sendWithRetries } from "./retry.js";
import { words } from "./words.js";

const view = document.querySelector("#menu");
const standingView = document.querySelector("#standing");
const conditions = new Map(); // for each button, a function that says whether it is enabled
let game = null,
  busy = false;

const section = (heading, ...children) => html("section", { class: "card" }, html("h2", {}, heading), children);

// Uses aria-disabled, because a `disabled` button loses the focus.
function button(key, picture, label, allowed, use) {
  const onclick = () => !busy && allowed() && use();
  const element = html("button", { "data-key": key, onclick }, art(picture), label);
  conditions.set(element, allowed);
  return element;
}

// What comes of an action is on the table, so that is shown next. Resolves to whether the box did it.
async function send(action) {
  busy = true;
  draw();
  const done = await sendWithRetries(action);
  busy = false;
  draw();
  if (done) location.hash = "#play";
  return done;
}

// The action outlasts a robot's move, but it is not meant for a game that another phone has begun meanwhile.
function sendToThisGame(action) {
  return send({ ...action, game_number: game.scene.number });
}

// Asks before ending a game in progress, once for each game. The box names it, as the live game may be behind.
function startAgain(hasNewTrack) {
  let confirmedGame = null;
  send(async () => {
    const { unfinished } = await ask("/api/set-up");
    if (unfinished !== null && unfinished !== confirmedGame && !confirm(words("ui.set-up.sure"))) return null;
    confirmedGame = unfinished;
    return { verb: "rematch", new_track: hasNewTrack };
  });
}

// Asks for a seat, who takes it and their name. `offer` gives the box's seats, or nothing before the first game.
function seatForm(verb, picture, label, offer) {
  const chosen = {};
  const lists = html("div", { class: "lists" });
  const name = html("input", { autocomplete: "off", "data-key": `${verb} name` });
  let action = null;

  // A choice that the box no longer offers gives way to the first that it does.
  function list(key, { title, choices }) {
    const choice = choices.find(({ value }) => value === chosen[key]) ?? choices[0];
    const pairs = choices.map((each) => [`${each.value}`, each.label]);
    const take = (value) => {
      chosen[key] = choices.find((each) => `${each.value}` === value).value;
      show();
    };
    return { ...choice, element: lastingList(`${verb} ${key}`, title, pairs, choice.value, take) };
  }

  function show() {
    const seat = list("colour", offer());
    const driver = list("driver", seat.drivers);
    const place = seat.places && list("place", seat.places);
    arrange(lists, seat.element, driver.element, place?.element);
    name.placeholder = driver.name;
    action = seat.value && { verb, colour: seat.value, driver: driver.value, catch_up: place?.value };
  }

  async function submit() {
    if (!(await sendToThisGame({ ...action, name: name.value.trim() || undefined }))) return;
    name.value = "";
    for (const key of Object.keys(chosen)) delete chosen[key];
    show();
  }

  const go = button(verb, picture, label, () => action, submit);
  return { element: section(label, lists, field(words("ui.menu.name"), name), go), show };
}

// Under Just pop the box must first be told where the cars stand.
function finish() {
  if (!game.canFollowAgain) return sendToThisGame({ verb: "finish" });
  location.hash = "#play";
  showRefusal(words("ui.menu.place-cars"));
  return setFixing(true);
}

const lastRounds = (on) => () => sendToThisGame({ verb: "last-rounds", on });
const join = seatForm("join", "person", words("menu.join"), () => game.menu.join);
const swap = seatForm("swap", "robot", words("menu.swap"), () => game.menu.swap);
const canStartAgain = () => game.menu.canStartAgain;
const onNewTrack = button("new track", "cards", words("ui.menu.new-track"), canStartAgain, () => startAgain(true));
const cards = [
  section(
    words("menu.group.bedtime"),
    button("last rounds", "moon", words("menu.last-rounds"), () => game.menu.canCallLastRounds, lastRounds(true)),
    button("play on", "car", words("menu.last-rounds-off"), () => game.menu.canPlayOn, lastRounds(false)),
    button("finish", "stop", words("menu.finish"), () => game.menu.canFinish, finish),
    html("a", { class: "button", href: "#standing" }, art("lane"), words("menu.who-is-ahead")),
  ),
  section(
    words("menu.new-game"),
    button("start again", "again", words("ui.menu.start-again"), canStartAgain, () => startAgain(false)),
    onNewTrack,
    html("a", { class: "button", href: "#set-up" }, art("new"), words("ui.welcome.set-up")),
  ),
  join.element,
  swap.element,
];
const noGame = html("p", { class: "card wide" }, words("ui.welcome"));

export function drawMenu(latest) {
  game = latest;
  draw();
  drawStanding();
}

function draw() {
  arrange(view, game.menu ? cards : noGame);
  if (!game.menu) return;
  onNewTrack.hidden = !game.menu.hasTrack;
  join.show();
  swap.show();
  for (const [control, allowed] of conditions) control.setAttribute("aria-disabled", busy || !allowed());
}

function drawStanding() {
  setSeatColours(standingView, game.scene?.colours);
  fill(standingView.querySelector(".players"), game.menu?.standing.map(drawPlayer));
  standingView.querySelector("p").textContent = game.menu ? game.menu.standingNote : words("ui.no-game");
}
