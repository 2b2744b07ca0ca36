// The controls of Set up. They are made once and then kept up to date, so that an update from the box
// never disturbs a name being typed, an open list or a tap.

import { seatsWithHeadStart, startRequest } from "./answers.js";
import { boardPicture } from "./board-picture.js";
import constants from "./constants.js";
import { art, field, fill, html, seat, setSeatColours } from "./dom.js";
import { suggestionButton } from "./head-starts.js";
import { storeEdit } from "./set-up-draft.js";
import { lookUp } from "./look-up.js";
import { trackEditor } from "./track.js";
import { words } from "./words.js";

const section = (heading, ...children) => html("section", { class: "card" }, html("h2", {}, heading), children);

// `changed` is called whenever the form needs showing again. Each control's data-key is its key in the draft.
export function formControls(form, { changed, start, lay }) {
  function edit({ target }) {
    storeEdit(target.dataset.key, target.value);
    changed();
  }

  const games = form.games.map((game) => gameChoice(game, edit));
  const seats = form.games[0].seats.map(({ colour }) => seatRow(colour, edit, changed));
  const starter = question(form.games[0].starter.title, edit);
  const suggestion = suggestionButton(changed);
  const [board, headStarts, pieces, rules] = [ruleList(edit), ruleList(edit), ruleList(edit), ruleList(edit)];
  const picture = boardPicture(changed);
  const howToCheck = html("p", {}, words("ui.set-up.board.how"));
  const boardSection = section(words("ui.set-up.board"), howToCheck, picture.element, board.element);
  const playersSection = section(words("ui.set-up.players"), [...seats, suggestion].map(({ element }) => element));
  const more = html(
    "details",
    { class: "card wide more" },
    html("summary", {}, words("ui.set-up.more")),
    html("div", {}, starter.element, headStarts.element, html("h2", {}, words("ui.set-up.rules")), rules.element),
    html("div", {}, html("h2", {}, words("ui.set-up.pieces")), pieces.element),
  );
  const adviceFor = lookUp("/api/advice", changed);
  const length = html("p", { class: "wide length" });
  const track = trackEditor(form, changed);
  const layButton = html("button", { "data-key": "lay", onclick: lay }, art("cards"), words("ui.set-up.lay"));
  const layHint = html("p", { class: "wide lay-note", role: "status" });
  const startAttributes = { class: "primary", "data-key": "start", onclick: start };
  const startButton = html("button", startAttributes, art("lane"), words("ui.set-up.start"));
  const group = { class: "games wide", role: "radiogroup", "aria-label": words("ui.set-up.game") };

  function show(answers, { canLay, layNote, busy }) {
    const advice = adviceFor({ ...startRequest(answers).action, track: undefined });
    for (const game of games) game.show(answers.game);
    seats.forEach((row, index) => row.show(answers.seats[index]));
    suggestion.show(answers.seats, advice?.headStarts);
    headStarts.show(seatsWithHeadStart(answers.seats).map(({ headStart }) => headStart));
    length.textContent = advice?.length ?? "";
    starter.element.hidden = answers.players.length === 0;
    starter.show(answers.starter);
    for (const each of [boardSection, playersSection]) setSeatColours(each, answers.colours);
    picture.show(answers.hasPicture ? boardInPicture(answers) : null);
    const matters = ({ needs, choices }) => choices.length > 1 && answers.ruleValues[needs] !== constants.ruleOff;
    const asked = withLengths(answers.rules, advice).filter(matters);
    const pawnColours = answers.seats.map((each) => each.pawnColour);
    board.show(asked.filter(({ onBoard }) => onBoard));
    rules.show(asked.filter(({ onBoard }) => !onBoard));
    pieces.show([answers.pawns, answers.spaces, ...pawnColours].filter(Boolean));
    track.element.hidden = !answers.track;
    if (answers.track) track.show(answers.track, answers.ruleValues);
    layButton.hidden = !canLay;
    if (layHint.textContent !== layNote) layHint.textContent = layNote;
    for (const button of [layButton, startButton]) button.setAttribute("aria-disabled", busy);
  }

  const elements = [
    html("div", group, games.map(({ element }) => element)),
    boardSection,
    playersSection,
    track.element,
    more,
    layHint,
    length,
    html("div", { class: "row wide finish" }, layButton, startButton),
  ];
  return { elements, show };
}

// How many minutes each length takes depends on the players and the board. Only the labels change.
function withLengths(rules, advice) {
  return rules.map((rule) => {
    const labels = new Map(advice?.rules.find(({ name }) => name === rule.name)?.choices);
    return { ...rule, choices: rule.choices.map(([value, label]) => [value, labels.get(value) ?? label]) };
  });
}

const boardInPicture = ({ game, ruleValues, spaces }) => ({
  game: game.value,
  rules: ruleValues,
  picture_spaces: spaces?.value === constants.pictureSpaces,
});

function gameChoice({ name, title }, onchange) {
  const radio = html("input", { type: "radio", name: "game", value: name, onchange });
  return {
    element: html("label", {}, radio, html("span", { class: "card" }, art(`game-${name}`), title)),
    show({ key, value }) {
      radio.dataset.key = key;
      radio.checked = value === name;
    },
  };
}

function seatRow(colour, edit, changed) {
  const input = html("input", { autocomplete: "off", oninput: edit });
  const list = html("select", { onchange: changeKind });
  const ahead = html("small", { class: "head-start" });
  let shown;

  // People type a name first and then say that it is a robot's, so a newly typed name goes along if there is no other.
  function changeKind(event) {
    const before = shown;
    edit(event);
    const wasTyped = before.plays && before.name.value !== before.name.saved;
    if (!wasTyped || !shown.plays || shown.name.value || shown.name.key === before.name.key) return;
    storeEdit(shown.name.key, before.name.value);
    storeEdit(before.name.key, null);
    changed();
  }

  return {
    element: html("div", { class: "row seat-row" }, seat(colour), input, list, ahead),
    show({ kind, name, plays, headStart }) {
      shown = { name, plays };
      input.dataset.key = name.key;
      input.setAttribute("aria-label", name.title);
      input.placeholder = name.placeholder;
      input.disabled = !plays;
      if (input.value !== name.value) input.value = name.value;
      list.setAttribute("aria-label", kind.title);
      showChoices(list, kind);
      ahead.hidden = !(plays && Number(headStart?.value));
      const size = new Map(headStart?.choices).get(headStart?.value);
      ahead.textContent = ahead.hidden ? "" : words("head-start.offer", { size });
    },
  };
}

function question(title, onchange) {
  const list = html("select", { onchange });
  return { element: field(title, list), show: (answer) => showChoices(list, answer) };
}

function ruleList(edit) {
  const element = html("div", { class: "rules" });
  let keys, questions;
  function show(rules) {
    const wanted = rules.map(({ key, title }) => [key, title]).join();
    if (wanted !== keys) {
      keys = wanted;
      questions = rules.map(({ title }) => question(title, edit));
      fill(element, questions.map((each) => each.element));
    }
    questions.forEach((each, index) => each.show(rules[index]));
  }
  return { element, show };
}

function showChoices(list, { key, choices, value }) {
  list.dataset.key = key;
  if (list.length !== choices.length) list.length = choices.length;
  choices.forEach(([choice, label], index) => {
    const option = list.options[index];
    if (option.getAttribute("value") !== choice) option.value = choice;
    if (option.textContent !== label) option.textContent = label;
  });
  if (list.value !== value) list.value = value;
}
