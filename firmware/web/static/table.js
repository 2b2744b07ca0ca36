// The live game.

import { dieIsRolling, send, shutFor, tap } from "./actions.js";
import { drawBoard } from "./board.js";
import { art, fill, html, refuse, sign } from "./dom.js";
import { isDragging } from "./dragging.js";
import { choose, chosenCar, drawFixes, followGame, isFixing, moveCar, setFixing } from "./fix.js";
import { isBlank, sketched } from "./sketch.js";
import { drawStory } from "./story.js";
import { words } from "./words.js";

const view = document.querySelector("#table");
const board = view.querySelector(".board");
let layout = null,
  table = null,
  activity = {};

view.querySelector("#fix").addEventListener("fixing", () => draw(false));

export function drawTable(newLayout, newTable) {
  const animate = view.dataset.stamp === newTable.since;
  if (table && table.stamp !== newTable.stamp) shutFor(1000 * (activity.lookSeconds ?? 0));
  [layout, table] = [newLayout, newTable];
  view.dataset.stamp = table.stamp;
  followGame(table);
  draw(animate);
}

export function drawActivity(latest) {
  activity = latest;
  dieIsRolling(activity.rolling);
  drawWaiting();
}

function drawWaiting() {
  view.querySelector(".waiting").textContent = (activity.robotWaits && table?.robotWaits) || "";
}

function draw(animate) {
  const { scene } = table;
  board.hidden = !scene;
  view.querySelector(".welcome").hidden = Boolean(scene);
  view.classList.toggle("fixing", isFixing());
  drawStory(view, scene);
  drawWaiting();
  if (!scene) return fill(view.querySelector(".offers"));

  const offers = numbered(table.offers),
    shown = sketched(layout, scene);
  const focusWasOnBoard = board.contains(document.activeElement);
  if (!isDragging()) drawBoard(board, layout, shown, { animate, hands: handsOn(shown, offers) });
  drawOffers(offers);
  if (isFixing()) drawFixes(layout, table, shown);
  if (focusWasOnBoard && !board.contains(document.activeElement))
    view.querySelector(".offers button").focus({ preventScroll: true });
}

function numbered(offers) {
  const { stamp } = table;
  let count = 0;
  return offers.map((offer) => ({
    ...offer,
    number: offer.car && (offer.number ?? ++count),
    take: () => tap(stamp, { verb: offer.verb, action: offer.action }),
  }));
}

function handsOn(shown, offers) {
  const pop = offers.find((offer) => offer.verb === "pop");
  if (!table.fixes) return { choices: [], tappedDome: pop?.take };
  if (!isFixing()) return { choices: offers.filter((offer) => offer.car), dropped, tappedDome: pop?.take };
  const chosen = chosenCar(shown);
  return {
    choices: [],
    chosen,
    dropped,
    tappedCar: (car) => choose("car", shown.cars.indexOf(car)),
    tappedPlace: (place) => moveCar(chosen, place.at),
    tappedCard: (number) => choose("card", number),
  };
}

// The game may have moved on since the car was lifted, so it is looked for in the position as it is now.
function dropped(lifted, place) {
  const cars = table.fixes ? sketched(layout, table.scene).cars : [];
  const like = cars.filter((car) => ["colour", "at", "number"].every((key) => car[key] === lifted[key]));
  const car = like.find((each) => each.shift === lifted.shift);
  const move = table.offers.find(({ car: its }) => its?.colour === lifted.colour && its.at === lifted.at);
  const isTheMove = move && [move.car.to, move.car.via].includes(place?.at);
  if (place && !car) refuse(words("ui.fix.moved-since"));
  else if (isTheMove && !isFixing()) send(table.stamp, { verb: "play", action: move.action });
  else if (place && (car.shift || place.at !== car.place)) {
    choose("car", cars.indexOf(car));
    moveCar(car, place.at);
  }
  draw(false);
}

// Pop, Undo and Fix never move, and whatever comes and goes is below them.
function drawOffers(offers) {
  const { stamp, canUndo, fixes } = table;
  const first = offers.find((offer) => ["pop", "drive"].includes(offer.verb));
  const rest = isFixing() ? [] : offers.filter((offer) => offer !== first);
  const signs = rest.filter((offer) => offer.sign);
  // A button that is really disabled would lose the focus.
  const control = (key, open, onclick, attributes, ...children) =>
    html(
      "button",
      { "data-key": key, "aria-disabled": !open && "true", onclick: () => open && onclick(), ...attributes },
      children,
    );
  const fix = { "aria-controls": "fix", "aria-expanded": `${isFixing()}` };
  const wasOnPop = document.activeElement.matches("[data-key=pop]:focus-visible");
  fill(
    view.querySelector(".offers"),
    html(
      "div",
      { class: "controls" },
      control(
        "pop",
        first && !isFixing(),
        first?.take,
        { class: "primary", "data-verb": first?.verb },
        art(first?.art ?? "pop"),
        html("span", { class: "still" }, first?.label ?? words("ui.pop")),
        html("span", { class: "moving" }, words("ui.rolling")),
      ),
      control("undo", canUndo, () => tap(stamp, { verb: "undo" }), {}, art("undo"), words("ui.undo")),
      control("fix", fixes, () => setFixing(!(isFixing() && isBlank())), fix, art("fix"), words("ui.fix")),
    ),
    signs.length > 0 && html("div", { class: "palette" }, signs.map(drawOffer)),
    rest.filter((offer) => !offer.sign).map(drawOffer),
  );
  if (wasOnPop && rest[0]?.action) view.querySelector(".offers > button, .offers .palette button").focus();
}

function drawOffer(offer) {
  const picture = offer.car
    ? html("b", { "aria-hidden": "true" }, offer.number)
    : offer.sign
      ? sign(offer.sign)
      : art(offer.art);
  return html(
    "button",
    { class: offer.car && "wide", "data-key": offer.action ?? offer.verb, onclick: offer.take },
    picture,
    offer.label,
    offer.hint && html("span", { class: "tip", role: "img", "aria-label": words("ui.hint") }, art("bulb")),
  );
}
