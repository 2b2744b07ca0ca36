// Fix: the likely slips, the cars, the turn and the signs. Nothing reaches the box until Done.

import { sendAction } from "./actions.js";
import { ask } from "./api.js";
import { art, capitalise, field, fill, html, seat, select, showRefusal } from "./dom.js";
import { clearDraft, draft, dropStaleCars, isDraftEmpty, placeCar } from "./fix-draft.js";
import { sendWithRetries } from "./retry.js";
import { words } from "./words.js";

const section = document.querySelector("#fix");
const chosen = { car: 0, card: 1, drop: null }; // an index into the scene's cars, a card's number and a colour
let slips = { stamp: null, offers: [] },
  slipsAskedFor = null,
  gameNumber = null;

const redraw = () => section.dispatchEvent(new Event("fix-changed"));

export const isFixing = () => !section.hidden;

export function setFixing(open) {
  section.hidden = !open;
  if (!open) clearDraft();
  redraw();
}

export const chosenCar = (scene) => scene.cars[chosen.car] ?? scene.cars[0];

export function choose(what, which) {
  chosen[what] = which;
  redraw();
}

// A drag, a tap on a space and the form all come here.
export function moveCar(car, place) {
  placeCar(car, place);
  setFixing(true);
}

// Call it with each new position. Fix closes when the game is over or another has begun.
export function updateFix(game) {
  if (!game.fixes || game.scene.number !== gameNumber) {
    [section.hidden, gameNumber] = [true, game.scene?.number];
    clearDraft();
  } else if (dropStaleCars(game.scene.cars)) showRefusal(words("ui.fix.moved-since"));
}

// `scene` is the game's, with the draft applied.
export function drawFix(layout, game, scene) {
  const { fixes } = game;
  const nameOf = (colour) => scene.players.find((player) => player.colour === colour).name;
  const list = (key, title, choices, value, take) =>
    field(title, select({ "data-key": key, onchange: (event) => take(event.target.value) }, choices, value));
  const button = (key, onclick, ...children) => html("button", { "data-key": key, onclick }, children);

  function carRow() {
    const car = chosenCar(scene);
    const label = (each) => {
      const place = layout.places[each.colour].find(({ at }) => at === each.movedTo);
      return capitalise(place ? `${each.name} → ${place.name}` : each.name);
    };
    // Cars with the same name, such as plain pawns that are waiting, are listed once.
    const indexByName = new Map([...scene.cars, car].map((each) => [label(each), scene.cars.indexOf(each)]));
    const cars = [...indexByName].map(([name, index]) => [index, name]);
    const places = layout.places[car.colour].map((place) => [place.at, capitalise(place.name)]);
    return html(
      "div",
      { class: "row" },
      list("car", words("ui.fix.car"), cars, scene.cars.indexOf(car), (index) => choose("car", Number(index))),
      list("place", words("ui.fix.place"), places, car.movedTo ?? car.place, (to) => moveCar(car, Number(to))),
    );
  }

  function signRow() {
    const cards = scene.cards.map((_, index) => [index + 1, `${index + 1}`]);
    const signs = fixes.signs.map(({ sign, name }) => [sign, capitalise(name)]);
    const correct = (sign) => {
      draft.cards[chosen.card] = sign;
      redraw();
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
    return list("turn", words("ui.fix.whose-turn"), colours, draft.turn || scene.colour, (colour) => {
      draft.turn = colour === scene.colour ? "" : colour;
      redraw();
    });
  }

  function dropRow() {
    const colours = fixes.drop.map((colour) => [colour, nameOf(colour)]);
    const leaver = fixes.drop.includes(chosen.drop) ? chosen.drop : fixes.drop[0];
    const drop = async () => {
      if (!confirm(words("ui.fix.drop-out.sure", { name: nameOf(leaver) }))) return;
      const dropped = await sendWithRetries({ verb: "play", action: `drop ${leaver}` });
      if (dropped && isDraftEmpty()) setFixing(false);
    };
    return html(
      "div",
      { class: "row" },
      list("drop", words("ui.fix.who-leaves"), colours, leaver, (colour) => choose("drop", colour)),
      button("drop out", drop, words("ui.fix.drop-out")),
    );
  }

  function slipButton({ colour, label, cars }, index) {
    const show = () => {
      if (slips.stamp === game.stamp) draft.cars = { ...cars };
      redraw();
    };
    return button(`slip ${index}`, show, seat(colour), label);
  }

  const finish = (action) => async () => (await sendAction(game.stamp, action)) && setFixing(false);
  const hasNothingToSend = isDraftEmpty() && !game.fixFollowsAgain;
  const done = hasNothingToSend ? () => setFixing(false) : finish({ verb: "fix", ...draft });

  if (slipsAskedFor !== game.stamp) askForSlips(game.stamp);
  fill(
    section,
    html(
      "div",
      { class: "row ends" },
      html("button", { "data-key": "cancel", onclick: () => setFixing(false) }, words("ui.fix.cancel")),
      html(
        "button",
        { "data-key": "done", class: "primary", onclick: done },
        art("yes"),
        words(game.fixFollowsAgain ? "ui.fix.follow" : "ui.fix.done"),
      ),
    ),
    slips.offers.length > 0 && html("div", { class: "slips" }, slips.offers.map(slipButton)),
    scene.cars.length > 0 && [html("p", {}, words("ui.fix.how")), carRow()],
    fixes.signs.length > 0 && signRow(),
    turnRow(),
    fixes.drop.length > 0 && dropRow(),
    game.canJustPop && button("just pop", finish({ verb: "just-pop" }), art("game-die"), words("ui.fix.just-pop")),
  );
}

async function askForSlips(stamp) {
  slipsAskedFor = stamp;
  const answer = await ask("/api/slips").catch(() => ({}));
  if (answer.stamp !== slipsAskedFor) return;
  const shown = slips.offers.length + answer.offers.length > 0;
  slips = answer;
  if (shown) redraw();
}
