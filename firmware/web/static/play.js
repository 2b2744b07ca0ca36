// The live game.

import { blockTapsForResult, sendAction, sendTap, setActivity } from "./actions.js";
import { drawBoard } from "./board.js";
import { drawCommentary } from "./commentary.js";
import { art, fill, html, showRefusal, sign } from "./dom.js";
import { isDragging } from "./dragging.js";
import { fetchSpots, isDraftEmpty, withDraft } from "./fix-draft.js";
import { drawFix } from "./fix-form.js";
import { choose, chosenCar, chosenCard, isFixing, moveCar, setFixing, updateFix } from "./fix.js";
import { drawGameInfo } from "./game-info.js";
import { landmark } from "./landmark.js";
import { isKeyboardInUse } from "./taps.js";
import { drawTruths } from "./truths.js";
import { words } from "./words.js";

const view = document.querySelector("#play");
const board = view.querySelector(".board");
let layout = null,
  game = null,
  robotWaits = false,
  drawnSpots = "";

view.querySelector("#fix").addEventListener("fix-changed", () => draw(false));

export function showGame(newLayout, newGame) {
  const animate = view.dataset.stamp === newGame.since;
  if (game && game.stamp !== newGame.stamp) blockTapsForResult();
  [layout, game] = [newLayout, newGame];
  view.dataset.stamp = game.stamp;
  updateFix(game);
  draw(animate);
}

export function showActivity(activity) {
  robotWaits = activity.robotWaits;
  setActivity(activity);
  drawWaiting();
}

function drawWaiting() {
  view.querySelector(".waiting").textContent = (robotWaits && game?.robotWaits) || "";
}

function draw(animate) {
  board.hidden = !game.scene;
  view.querySelector(".welcome").hidden = Boolean(game.scene);
  view.classList.toggle("fixing", isFixing());
  drawGameInfo(view, game.scene);
  drawCommentary(view, game.scene);
  drawWaiting();
  drawTruths(game);
  if (!game.scene) return fill(view.querySelector(".offers"));

  const scene = withDraft(layout, game.scene);
  const focusWasOnBoard = board.contains(document.activeElement);
  drawLiveBoard(scene, animate);
  drawOffers(tappableOffers());
  if (isFixing()) {
    drawFix(layout, game, scene);
    fetchSpots().then(redrawIfSpotsChanged);
  }
  if (focusWasOnBoard && !board.contains(document.activeElement))
    view.querySelector(".offers button").focus({ preventScroll: true });
}

const spotsOf = (scene) => scene.cars.map((car) => car.spot).join();

function drawLiveBoard(scene, animate) {
  if (isDragging()) return;
  drawnSpots = spotsOf(scene);
  drawBoard(board, layout, scene, { animate, handlers: boardHandlers(scene) });
}

// Drawing for nothing would cut short an animation, or replace a car that is being touched.
function redrawIfSpotsChanged() {
  const scene = game.scene && withDraft(layout, game.scene);
  if (scene && spotsOf(scene) !== drawnSpots) drawLiveBoard(scene, false);
}

// Each move gets the number that marks it both on the board and in the list.
function tappableOffers() {
  const { stamp, offers } = game;
  let count = 0;
  return offers.map((offer) => ({
    ...offer,
    number: offer.car && (offer.number ?? ++count),
    take: () => sendTap(stamp, { verb: offer.verb, action: offer.action, head_start: offer.head_start }),
  }));
}

function boardHandlers(scene) {
  const offers = tappableOffers();
  const pop = offers.find((offer) => offer.verb === "pop");
  if (!game.fixes) return { choices: [], tappedDome: pop?.take };
  if (!isFixing()) return { choices: offers.filter((offer) => offer.car), dropped, tappedDome: pop?.take };
  const chosen = chosenCar(scene);
  return {
    choices: [],
    chosen,
    chosenCard: chosenCard(),
    dropped,
    tappedCar: (car) => choose("car", car.id),
    tappedPlace: (place) => moveCar(chosen, place.at),
    tappedCard: (number) => choose("card", number),
  };
}

// The game may have moved on since the car was lifted, so it is looked for in the position as it is now.
function dropped(lifted, place) {
  const cars = game.fixes ? withDraft(layout, game.scene).cars : [];
  const car = cars.find(({ id }) => id === lifted.id);
  const move = game.offers.find((offer) => offer.car?.colour === lifted.colour && offer.car.at === lifted.at);
  const isTheMove = move && [move.car.to, move.car.via].includes(place?.at);
  if (place && !car) showRefusal(words("ui.fix.moved-since"));
  else if (isTheMove && !isFixing()) sendAction(game.stamp, { verb: "play", action: move.action });
  else if (place && (car.movedTo !== null || place.at !== car.place)) moveCar(car, place.at);
  draw(false);
}

// Pop, Undo and Fix never move, and whatever comes and goes is below them.
function drawOffers(offers) {
  const { stamp, canUndo, fixes } = game;
  const first = offers.find((offer) => ["pop", "drive"].includes(offer.verb));
  const rest = isFixing() ? [] : offers.filter((offer) => offer !== first);
  const signs = rest.filter((offer) => offer.sign);
  // Uses aria-disabled, because a `disabled` button loses the focus.
  const control = (key, enabled, onclick, attributes, ...children) =>
    html(
      "button",
      { "data-key": key, "aria-disabled": !enabled && "true", onclick: () => enabled && onclick(), ...attributes },
      children,
    );
  const fix = { "aria-controls": "fix", "aria-expanded": `${isFixing()}` };
  const wasOnPop = isKeyboardInUse() && document.activeElement.matches("[data-key=pop]");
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
      control("undo", canUndo, () => sendTap(stamp, { verb: "undo" }), {}, art("undo"), words("ui.undo")),
      control("fix", fixes, () => setFixing(!(isFixing() && isDraftEmpty())), fix, art("fix"), words("ui.fix")),
    ),
    rest.filter((offer) => offer.signs).map(drawSignGroup),
    signs.length > 0 && html("div", { class: "palette" }, signs.map(drawOffer)),
    rest.filter((offer) => !offer.sign && !offer.signs).map(drawOffer),
  );
  if (wasOnPop && rest[0]?.action) view.querySelector(".offers > button, .offers .palette button").focus();
}

function drawSignGroup({ action, label, signs, take }) {
  const attributes = { class: "wide sign-group", "data-key": `group ${action}`, onclick: take };
  return html("button", attributes, html("span", { class: "signs" }, signs.map(sign)), html("span", {}, label));
}

function drawOffer(offer) {
  const picture = offer.car
    ? html("b", { "aria-hidden": "true" }, offer.number)
    : offer.sign
      ? sign(offer.sign)
      : art(offer.art);
  const key = offer.action ?? (offer.head_start ? "head start" : offer.verb);
  return html(
    "button",
    { class: offer.car && "wide", "data-key": key, onclick: offer.take },
    picture,
    offer.landmark ? [html("span", { class: "label" }, offer.label), landmark(offer.landmark)] : offer.label,
    offer.hint && html("span", { class: "tip", role: "img", "aria-label": words("ui.hint") }, art("bulb")),
  );
}
