// Fix: the likely slips, the cars, the turn and the signs. Nothing reaches the box until Done.

import { send } from "./actions.js";
import { ask } from "./api.js";
import { art, capital, field, fill, html, refuse, seat, select } from "./dom.js";
import { insist } from "./insist.js";
import { asFix, forget, forgetMoved, isBlank, said, shiftAll, shiftCar } from "./sketch.js";
import { words } from "./words.js";

const panel = document.querySelector("#fix");
const chosen = { car: 0, card: 1 }; // the car is an index into the scene's
let slips = { stamp: null, offers: [] },
  slipsAskedFor = null,
  game = null;

// Has the table drawn again.
const changed = () => panel.dispatchEvent(new Event("fixing"));

export const isFixing = () => !panel.hidden;

export function setFixing(open) {
  panel.hidden = !open;
  if (!open) forget();
  changed();
}

export const chosenCar = (scene) => scene.cars[chosen.car] ?? scene.cars[0];

export function choose(what, which) {
  chosen[what] = which;
  changed();
}

// A drag, a tap on a space and the form all come here.
export function moveCar(car, to) {
  shiftCar(car, to);
  setFixing(true);
}

// For each new position.
export function followGame(table) {
  if (!table.fixes || table.scene.number !== game) {
    [panel.hidden, game] = [true, table.scene?.number];
    forget();
  } else if (forgetMoved(table.scene.cars)) refuse(words("ui.fix.moved-since"));
}

// `scene` is the table's, as sketched.
export function drawFixes(layout, table, scene) {
  const { fixes } = table;
  const nameOf = (colour) => scene.players.find((player) => player.colour === colour).name;
  const list = (key, title, choices, value, take) =>
    field(title, select({ "data-key": key, onchange: (event) => take(event.target.value) }, choices, value));
  const button = (key, onclick, ...children) => html("button", { "data-key": key, onclick }, children);

  function carRow() {
    const car = chosenCar(scene);
    const named = (each) => {
      const place = layout.places[each.colour].find(({ at }) => at === each.shift?.to);
      return capital(place ? `${each.name} → ${place.name}` : each.name);
    };
    // Cars that would have one name are listed once.
    const standsFor = new Map([...scene.cars, car].map((each) => [named(each), scene.cars.indexOf(each)]));
    const cars = [...standsFor].map(([name, index]) => [index, name]);
    const places = layout.places[car.colour].map((place) => [place.at, capital(place.name)]);
    return html(
      "div",
      { class: "row" },
      list("car", words("ui.fix.car"), cars, scene.cars.indexOf(car), (index) => choose("car", Number(index))),
      list("place", words("ui.fix.place"), places, car.shift?.to ?? car.place, (to) => moveCar(car, Number(to))),
    );
  }

  function signRow() {
    const cards = scene.cards.map((_, index) => [index + 1, `${index + 1}`]);
    const signs = fixes.signs.map(({ sign, name }) => [sign, capital(name)]);
    const correct = (sign) => {
      said.cards[chosen.card] = sign;
      changed();
    };
    return html(
      "div",
      { class: "row" },
      list("card", words("ui.fix.card"), cards, chosen.card, (card) => choose("card", Number(card))),
      list("sign", words("ui.fix.sign"), signs, scene.cards[chosen.card - 1].sign, correct),
    );
  }

  function turnRow() {
    const colours = [scene.colour, ...fixes.turn].map((colour) => [colour, nameOf(colour)]);
    return list("turn", words("ui.fix.whose-turn"), colours, said.turn ?? scene.colour, (colour) => {
      said.turn = colour === scene.colour ? null : colour;
      changed();
    });
  }

  function dropRow() {
    const colours = fixes.drop.map((colour) => [colour, nameOf(colour)]);
    const leaver = fixes.drop.includes(chosen.drop) ? chosen.drop : fixes.drop[0];
    const drop = async () => {
      if (!confirm(words("ui.fix.drop-out.sure", { name: nameOf(leaver) }))) return;
      if ((await insist({ verb: "play", action: `drop ${leaver}` })) && isBlank()) setFixing(false);
    };
    return html(
      "div",
      { class: "row" },
      list("drop", words("ui.fix.who-leaves"), colours, leaver, (colour) => choose("drop", colour)),
      button("drop out", drop, words("ui.fix.drop-out")),
    );
  }

  function slipButton({ colour, label, shifts }, index) {
    const show = () => {
      if (slips.stamp === table.stamp) shiftAll(shifts);
      changed();
    };
    return button(`slip ${index}`, show, seat(colour), label);
  }

  const finish = (action) => async () => (await send(table.stamp, action)) && setFixing(false);
  const followsAgain = !scene.follows && scene.cars.length > 0;
  const done = isBlank() && !followsAgain ? () => setFixing(false) : finish(asFix(table.scene, followsAgain));

  if (slipsAskedFor !== table.stamp) askForSlips(table.stamp);
  fill(
    panel,
    html(
      "div",
      { class: "row ends" },
      html("button", { "data-key": "cancel", onclick: () => setFixing(false) }, words("ui.fix.cancel")),
      html(
        "button",
        { "data-key": "done", class: "primary", onclick: done },
        art("yes"),
        words(followsAgain ? "ui.fix.follow" : "ui.fix.done"),
      ),
    ),
    slips.offers.length > 0 && html("div", { class: "slips" }, slips.offers.map(slipButton)),
    scene.cars.length > 0 && [html("p", {}, words("ui.fix.how")), carRow()],
    fixes.signs.length > 0 && signRow(),
    turnRow(),
    fixes.drop.length > 0 && dropRow(),
    table.canJustPop && button("just pop", finish({ verb: "just-pop" }), art("game-die"), words("ui.fix.just-pop")),
  );
}

async function askForSlips(stamp) {
  slipsAskedFor = stamp;
  const answer = await ask("/api/slips").catch(() => ({}));
  if (answer.stamp !== slipsAskedFor) return;
  const shown = slips.offers.length + answer.offers.length > 0;
  slips = answer;
  if (shown) changed();
}
