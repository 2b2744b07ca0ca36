// Set up's answers: the box's form, with the family's edits on top. Each has the `key` that its edit is stored under.

import constants from "./constants.js";
import { capitalise } from "./dom.js";
import { loadEdit } from "./set-up-draft.js";
import { draftTrack, markAsLaid, TRACK_KEY } from "./track-draft.js";

export function currentAnswers(form) {
  const games = { value: form.game, choices: form.games.map(({ name, title }) => [name, title]) };
  const gameAnswer = answerTo("game", games);
  const game = form.games.find(({ name }) => name === gameAnswer.value);
  const seats = game.seats.map((seat) => seatAnswers(seat, game, form));
  const colours = Object.fromEntries(seats.map(({ colour, pawnColour }) => [colour, pawnColour.value]));
  const label = (list) => capitalise(list.map((seat) => form.colours[colours[seat]].word).join(form.separator));
  const inPawnColours = (choices) => choices.map(([value]) => [value, label(value.split(","))]);
  const seated = seats.filter((seat) => seat.plays).map(({ colour }) => colour);
  const starters = game.starter.choices.filter(([colour]) => seated.includes(colour));
  const starter = answerTo("starter", { ...game.starter, choices: inPawnColours(starters) });
  const answerToRule = (rule) => answerTo(`rule ${game.name} ${rule.name}`, rule);
  const die = game.rules.filter(({ name }) => name === "die").map(answerToRule)[0]?.value;
  const onTheDie = ({ choices, diceFor }) => choices.filter(([value]) => diceFor[value]?.includes(die) ?? true);
  const rules = game.rules
    .map((rule) => ({ ...rule, choices: rule.listsSeats ? inPawnColours(rule.choices) : onTheDie(rule) }))
    .map(answerToRule);
  const ruleValues = Object.fromEntries(rules.map(({ name, value }) => [name, value]));
  const headStarts = game.headStarts[ruleValues.cars ?? ""];
  return {
    game: gameAnswer,
    hasPicture: game.hasPicture,
    seats: seats.map((seat) => ({ ...seat, headStart: headStarts && headStartAnswer(seat, game, headStarts, form) })),
    colours,
    starter,
    players: seated.sort((a, b) => (b === starter.value) - (a === starter.value)),
    rules,
    ruleValues,
    pawns: game.asksPawns ? answerTo("pawns", form.pawns) : null,
    spaces: game.spaces && answerTo(`spaces ${game.name}`, game.spaces),
    track: game.hasTrack ? draftTrack(form) : null,
  };
}

// The answers that a new game takes, apart from its track.
function answersInUse({ game, seats, starter, rules, pawns, spaces }) {
  const ofSeats = seats.flatMap(({ kind, pawnColour, plays, name }) => [kind, pawnColour, plays && name]);
  const headStarts = seatsWithHeadStart(seats).map(({ headStart }) => headStart);
  return [game, starter, pawns, spaces, ...rules, ...ofSeats, ...headStarts].filter(Boolean);
}

export const hasEditsBesideTrack = (answers) => answersInUse(answers).some(({ value, saved }) => value !== saved);

// An edit that is not among the choices is ignored but stays stored, because that choice may come back.
function answerTo(key, question) {
  const values = question.choices.map(([value]) => value);
  const value = [loadEdit(key), question.value].find((each) => values.includes(each)) ?? values[0];
  return { ...question, key, value, saved: question.value };
}

function seatAnswers({ colour, kind: question, occupants }, game, form) {
  const pawnColour = answerTo(`colour ${game.name} ${colour}`, game.colours[colour]);
  const { word, kindTitle, nameTitle, unnamed } = form.colours[pawnColour.value];
  const kind = answerTo(`seat ${colour}`, { ...question, title: kindTitle });
  const { plays, driver, role, name: saved } = occupants[kind.value];
  const key = `name ${colour} ${role}`;
  const name = { key, title: nameTitle, placeholder: unnamed[role], saved, value: loadEdit(key) ?? saved };
  return { colour, word, pawnColour, kind, name, plays, driver };
}

function headStartAnswer({ colour, pawnColour }, game, { choices, values }, form) {
  const title = form.colours[pawnColour.value].headStartTitle;
  return answerTo(`head start ${game.name} ${colour}`, { title, choices, value: values[colour] });
}

// Those that may be given one.
export const seatsWithHeadStart = (seats) => seats.filter(({ plays, headStart }) => plays && headStart);

// The action that starts a game, and the keys of the edits that it uses up.
export function startRequest(answers) {
  const { game, seats, colours, players, ruleValues, pawns, spaces, track } = answers;
  const headStarts = seatsWithHeadStart(seats).map(({ colour, headStart }) => [colour, Number(headStart.value)]);
  const action = {
    verb: "start",
    game: game.value,
    players,
    names: Object.fromEntries(seats.map(({ colour, plays, name }) => [colour, plays ? name.value : name.saved])),
    drivers: Object.fromEntries(seats.filter(({ driver }) => driver).map(({ colour, driver }) => [colour, driver])),
    rules: ruleValues,
    head_start: Object.fromEntries(headStarts),
    colours,
    ...(pawns && { numbered_cars: pawns.value === constants.numberedPawns }),
    ...(spaces && { picture_spaces: spaces.value === constants.pictureSpaces }),
    ...(track && { track: track.cards }),
  };
  return { action, keys: [...answersInUse(answers).map(({ key }) => key), ...(track ? [TRACK_KEY] : [])] };
}

// The same, for putting the track into the game that is being played. That can be undone, so its draft is kept.
export function layTrackRequest({ track }, inPlay) {
  const action = ["track", ...track.cards].join(" ");
  return { action: { verb: "play", action }, keys: [TRACK_KEY], keep: (draft) => markAsLaid(draft, action, inPlay) };
}
