// The set-up form. What has been typed stays until a game is started.

import { act, play } from "./actions.js";
import { ask } from "./api.js";
import { art, field, fill, html, refuse, seat, select } from "./dom.js";
import { trackEditor } from "./track.js";
import { words } from "./words.js";

const view = document.querySelector("#set-up");
let form = null,
  edited = false,
  trackEdited = false,
  table = null;

export function followTable(latest) {
  table = latest;
  const laid = table.scene?.cards.map((card) => card.sign) ?? [];
  if (form && !trackEdited && laid.length && `${laid}` !== `${form.track}`) {
    form.track = laid;
    draw();
  }
  const lay = view.querySelector("[data-key=lay]");
  if (lay) lay.hidden = !table.mends?.track;
}

export async function showSetUp() {
  if (edited) return;
  fill(view);
  form = await ask("/api/set-up");
  draw();
}

const chosenGame = () => form.games.find((game) => game.name === form.game);
const chosenRules = () => Object.fromEntries(chosenGame().rules.map((rule) => [rule.name, rule.value]));
const hasSeveralCars = () => "cars" in chosenRules();
const seated = () => form.seats.filter(({ kind }) => kind.value !== "nobody").map(({ colour }) => colour);
const card = (heading, ...children) => html("section", { class: "card" }, html("h2", {}, heading), children);

function changing(object, key, redraw = false) {
  return (event) => {
    object[key] = event.target.value;
    edited = true;
    if (!redraw) return;
    draw();
    askForLengths();
  };
}

function draw() {
  const game = chosenGame();
  const starter = form.starter;
  if (!seated().includes(starter.value)) starter.value = seated()[0];
  const starters = starter.choices.filter(([colour]) => seated().includes(colour));
  const rules = game.rules.map((rule) => drawQuestion(rule, rule.choices));
  if (hasSeveralCars()) rules.push(drawQuestion(form.pawns, form.pawns.choices));
  const lay = { "data-key": "lay", hidden: !table?.mends?.track, onclick: layTrack };
  fill(
    view,
    html("div", { class: "games wide", role: "radiogroup", "aria-label": words("ui.set-up.game") }, form.games.map(drawGame)),
    card(words("ui.set-up.players"), form.seats.map(drawSeat), drawQuestion(starter, starters)),
    card(words("ui.set-up.rules"), html("div", { class: "rules", onchange: rulesChanged }, rules)),
    game.hasTrack && trackEditor(form.track, form.signs, chosenRules, () => (edited = trackEdited = true)),
    html(
      "div",
      { class: "row wide finish" },
      game.hasTrack && html("button", lay, art("cards"), words("ui.set-up.lay")),
      html("button", { class: "primary", "data-key": "start", onclick: start }, art("lane"), words("ui.set-up.start")),
    ),
  );
}

function drawGame({ name, title }) {
  const radio = { type: "radio", name: "game", value: name, checked: name === form.game, "data-key": name };
  return html(
    "label",
    { class: "card" },
    html("input", { ...radio, onchange: changing(form, "game", true) }),
    art(`game-${name}`),
    title,
  );
}

function rulesChanged() {
  view.querySelector(".track")?.dispatchEvent(new Event("rules"));
  askForLengths();
}

// How many minutes each length takes depends on the players and the board. Only the labels change.
async function askForLengths() {
  const question = () => ({ game: form.game, players: seated(), rules: chosenRules() });
  const asked = question();
  const { rules } = await ask("/api/lengths", asked).catch(() => ({ rules: [] }));
  if (JSON.stringify(asked) !== JSON.stringify(question())) return;
  for (const { name, choices } of rules) {
    chosenGame().rules.find((rule) => rule.name === name).choices = choices;
    view.querySelectorAll(`[data-key=${name}] option`).forEach((option, index) => (option.text = choices[index][1]));
  }
}

function drawQuestion(question, choices) {
  const attributes = { "data-key": question.name, onchange: changing(question, "value") };
  return field(question.title, select(attributes, choices, question.value));
}

function drawSeat(sitter) {
  const { colour, kind } = sitter;
  const name = {
    value: sitter.name,
    placeholder: sitter.unnamed,
    "aria-label": sitter.nameTitle,
    "data-key": `name ${colour}`,
    autocomplete: "off",
    disabled: kind.value === "nobody",
    oninput: changing(sitter, "name"),
  };
  const list = { "aria-label": kind.title, "data-key": `seat ${colour}`, onchange: changing(kind, "value", true) };
  return html(
    "div",
    { class: "row seat-row" },
    seat(colour),
    html("input", name),
    select(list, kind.choices, kind.value),
  );
}

function finish(done) {
  if (!done) return;
  edited = trackEdited = false;
  location.hash = "#table";
}

async function layTrack() {
  finish(await play(table.stamp, "track", ...form.track));
}

async function start() {
  if (!table) return refuse(words("ui.no-answer"));
  const game = chosenGame(),
    players = seated(),
    before = table.scene;
  if (before && !before.over && table.canUndo && !confirm(words("ui.set-up.sure"))) return;
  const driven = form.seats.filter(({ kind }) => !["person", "nobody"].includes(kind.value));
  finish(
    await act(table.stamp, {
      verb: "start",
      game: game.name,
      players: players.sort((a, b) => (b === form.starter.value) - (a === form.starter.value)),
      names: Object.fromEntries(form.seats.map(({ colour, name }) => [colour, name])),
      drivers: Object.fromEntries(driven.map(({ colour, kind }) => [colour, kind.value])),
      rules: chosenRules(),
      numbered_cars: form.pawns.value === "numbered",
      track: game.hasTrack ? form.track : [],
    }),
  );
}
