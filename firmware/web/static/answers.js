// Set up's answers: the family's draft laid over the box's form. Each has the `key` under which an edit is kept.

import { draftTrack, TRACK } from "./cards.js";
import { capital } from "./dom.js";
import { recall } from "./draft.js";

export function answersOver(form) {
  const games = { value: form.game, choices: form.games.map(({ name, title }) => [name, title]) };
  const which = answered("game", games);
  const game = form.games.find(({ name }) => name === which.value);
  const seats = form.seats.map((seat) => sitter(seat, game, form));
  const called = Object.fromEntries(seats.map(({ colour, paint }) => [colour, paint.value]));
  const inWords = (colours) => capital(colours.map((colour) => form.colours[called[colour]].word).join(form.separator));
  const recoloured = (choices) => choices.map(([value]) => [value, inWords(value.split(","))]);
  const seated = seats.filter((seat) => seat.taken).map(({ colour }) => colour);
  const starters = form.starter.choices.filter(([colour]) => seated.includes(colour));
  const starter = answered("starter", { ...form.starter, choices: recoloured(starters) });
  const rules = game.rules
    .map((rule) => (rule.name === "seats" ? { ...rule, choices: recoloured(rule.choices) } : rule))
    .map((rule) => answered(`rule ${game.name} ${rule.name}`, rule));
  return {
    game: which,
    seats,
    called,
    starter,
    players: seated.sort((a, b) => (b === starter.value) - (a === starter.value)),
    rules,
    ruleValues: Object.fromEntries(rules.map(({ name, value }) => [name, value])),
    pawns: rules.some(({ name }) => name === "cars") ? answered("pawns", form.pawns) : null,
    track: game.hasTrack ? draftTrack(form.track, form.signs) : null,
  };
}

// An edit that is not among the choices is passed over but kept, for its choice may come back.
function answered(key, question) {
  const values = question.choices.map(([value]) => value);
  const value = [recall(key), question.value].find((each) => values.includes(each)) ?? values[0];
  return { ...question, key, value };
}

// A seat has one name for a person and another for a robot.
function sitter({ colour, kind: question, names }, game, { colours, robots }) {
  const paint = answered(`colour ${game.name} ${colour}`, game.colours[colour]);
  const { kindTitle, nameTitle, unnamed } = colours[paint.value];
  const kind = answered(`seat ${colour}`, { ...question, title: kindTitle });
  const owner = robots.includes(kind.value) ? "robot" : "person";
  const key = `name ${colour} ${owner}`;
  const known = names[owner];
  const name = { key, title: nameTitle, unnamed: unnamed[owner], known, value: recall(key) ?? known };
  return { colour, paint, kind, name, taken: kind.value !== "nobody" };
}

// The action that starts a game, and the keys of the edits that it uses up.
export function starting({ game, seats, called, starter, players, rules, ruleValues, pawns, track }) {
  const taken = seats.filter((seat) => seat.taken);
  const driven = taken.filter(({ kind }) => kind.value !== "person");
  const action = {
    verb: "start",
    game: game.value,
    players,
    names: Object.fromEntries(seats.map((seat) => [seat.colour, seat.taken ? seat.name.value : seat.name.known])),
    drivers: Object.fromEntries(driven.map(({ colour, kind }) => [colour, kind.value])),
    rules: ruleValues,
    colours: called,
    ...(pawns && { numbered_cars: pawns.value === "numbered" }),
    ...(track && { track: track.cards }),
  };
  const ofSeats = [...seats.flatMap(({ kind, paint }) => [kind, paint]), ...taken.map(({ name }) => name)];
  const used = [game, starter, pawns, ...rules, ...ofSeats];
  return { action, keys: [...used.filter(Boolean).map(({ key }) => key), ...(track ? [TRACK] : [])] };
}

export const laying = ({ track }) => ({
  action: { verb: "play", action: ["track", ...track.cards].join(" ") },
  keys: [TRACK],
});
