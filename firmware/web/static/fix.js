// Mending the board without dragging: a car, whose turn it is, a sign, or a player who leaves.

import { play } from "./actions.js";
import { capital, field, fill, html, select } from "./dom.js";
import { words } from "./words.js";

const panel = document.querySelector("#fix");
const chosen = {}; // kept while the game moves on underneath
let redraw = () => {};

export const fixCar = (stamp, car, place) => play(stamp, "fix", car.colour, car.at, place);

export function chooseCard(number) {
  chosen.card = number;
  delete chosen.sign;
  redraw();
}

export function drawFixes(layout, table) {
  const { stamp, scene, mends } = table;
  redraw = () => drawFixes(layout, table);
  const values = {};

  // Picking something forgets the choice that `follows` from it.
  function list(key, title, choices, { otherwise = choices[0][0], follows } = {}) {
    values[key] = choices.some(([value]) => `${value}` === `${chosen[key]}`) ? chosen[key] : otherwise;
    const onchange = (event) => {
      if (key === "place") chosen.car = values.car;
      chosen[key] = event.target.value;
      delete chosen[follows];
      redraw();
    };
    return field(title, select({ "data-key": key, onchange }, choices, values[key]));
  }
  const row = (label, onclick, ...lists) =>
    html("div", { class: "row" }, lists, html("button", { "data-key": label, onclick }, label));
  const players = (colours) =>
    colours.map((colour) => [colour, scene.players.find((player) => player.colour === colour).name]);
  const playerRow = (verb, title, label) =>
    row(label, () => play(stamp, verb, values[verb]), list(verb, title, players(mends[verb])));

  const cars = new Map(); // of several that wait, the first stands for all: its number is the one that comes out
  for (const car of scene.cars) if (!cars.has(`${car.colour} ${car.at}`)) cars.set(`${car.colour} ${car.at}`, car);
  if (!cars.has(chosen.car)) delete chosen.place; // it was meant for a car that has moved since
  const carList = list(
    "car",
    words("ui.fix.car"),
    [...cars].map(([key, car]) => [key, capital(car.name)]),
    { follows: "place" },
  );
  const car = cars.get(values.car);
  const places = layout.places[car.colour].map((place) => [place.at, capital(place.name)]);

  function signRow() {
    const cardList = list(
      "card",
      words("ui.fix.card"),
      scene.cards.map((_, index) => [index + 1, `${index + 1}`]),
      { follows: "sign" },
    );
    const signs = mends.signs.map(({ sign, name }) => [sign, capital(name)]);
    const signList = list("sign", words("ui.fix.sign"), signs, { otherwise: scene.cards[values.card - 1].sign });
    return row(words("ui.fix.change"), () => play(stamp, "card", values.card, values.sign), cardList, signList);
  }

  fill(
    panel,
    html("p", {}, words("ui.fix.how")),
    row(
      words("ui.fix.move"),
      () => fixCar(stamp, car, values.place),
      carList,
      list("place", words("ui.fix.place"), places, { otherwise: car.at }),
    ),
    mends.signs.length > 0 && signRow(),
    html(
      "div",
      { class: "pair" },
      playerRow("turn", words("ui.fix.whose-turn"), words("ui.fix.give-turn")),
      playerRow("drop", words("ui.fix.who-leaves"), words("ui.fix.drop-out")),
    ),
  );
}
