// Draws Fix's form: the likely slips, the cars, the signs, the turn, the tokens and who leaves.

import { ask } from "./api.js";
import { art, capitalise, html, pawn } from "./dom.js";
import { changesPieces, chooseSlip, draft, isSlipChosen } from "./fix-draft.js";
import { choose, chosen, chosenCar, chosenCard, hasFocus, moveCar } from "./fix.js";
import { isFixing, redraw, sendAtOnce, sendDraft, setFixing } from "./fix.js";
import { landmark } from "./landmark.js";
import { arrange, lastingButton, lastingGroup, lastingList } from "./lasting.js";
import { words } from "./words.js";

const section = document.querySelector("#fix");
let game = null,
  slips = { stamp: null, offers: [] },
  slipsAskedFor = null,
  drawAgain = null; // the form alone: drawing the board again would replace a car that is being touched

const nameOf = (colour) => game.scene.players.find((player) => player.colour === colour).name;

// `scene` is the game's, with the draft applied.
export function drawFix(layout, latest, scene) {
  game = latest;
  const { fixes, canJustPop, canFollowAgain } = game;
  const doneFollows = canFollowAgain && changesPieces(); // Just pop has no pieces to change
  const hadFocus = hasFocus();
  const done = lastingButton(
    "done",
    () => sendDraft(doneFollows),
    art("yes"),
    words(doneFollows ? "ui.fix.follow" : "ui.fix.done"),
  );
  done.className = "primary";
  const cancel = lastingButton("cancel", () => setFixing(false), words("ui.fix.cancel"));
  const follow = () => sendDraft(true);
  const finish = () => sendDraft(true, "finish");
  const justPop = () => sendAtOnce({ verb: "just-pop" });

  if (slipsAskedFor !== game.stamp) askForSlips(game.stamp);
  drawAgain = () => drawFix(layout, latest, scene);
  arrange(
    section,
    lastingGroup("ends", "row ends", cancel, done),
    canFollowAgain && !doneFollows && lastingButton("follow", follow, art("car"), words("ui.fix.follow")),
    canFollowAgain && lastingButton("finish here", finish, art("stop"), words("ui.fix.finish")),
    slips.offers.length > 0 && lastingGroup("slips", "slips", slips.offers.map(slipButton)),
    scene.cars.length > 0 && [html("p", {}, words("ui.fix.how")), carRow(layout, scene)],
    fixes.signs.length > 0 && signRow(layout, scene),
    turnList(scene),
    fixes.tokenCounts.length > 0 && lastingGroup("tokens", "row", Object.entries(fixes.tokens).map(tokenList)),
    fixes.drop.length > 0 && dropRow(),
    canJustPop && lastingButton("just pop", justPop, art("game-die"), words("ui.fix.just-pop")),
  );
  if (hadFocus && !hasFocus()) done.focus({ preventScroll: true });
}

function slipButton(slip, index) {
  const isCurrent = slips.stamp === game.stamp; // those of an earlier position stay until the new ones come
  const show = () => {
    if (isCurrent) chooseSlip(slip, game.scene.cars);
    redraw();
  };
  const label = html("span", { class: "label" }, slip.label);
  const button = lastingButton(`slip ${index}`, show, pawn(slip.colour), label, landmark(slip.landmark));
  button.setAttribute("aria-pressed", isSlipChosen(slip));
  if (isCurrent) button.removeAttribute("aria-disabled"); // "false" would overrule Fix's own pause after a tap
  else button.setAttribute("aria-disabled", true);
  return button;
}

function carRow(layout, scene) {
  const car = chosenCar(scene);
  const label = (each) => {
    const place = layout.places[each.colour].find(({ at }) => at === each.movedTo);
    return capitalise(place ? `${each.name} → ${place.name}` : each.name);
  };
  // Cars with the same name, such as plain pawns that are waiting, are listed once.
  const idByName = new Map([...scene.cars, car].map((each) => [label(each), each.id]));
  const cars = [...idByName].map(([name, id]) => [id, name]);
  const places = layout.places[car.colour].map((place) => [place.at, capitalise(place.name)]);
  return lastingGroup(
    "car",
    "row",
    lastingList("car", words("ui.fix.car"), cars, car.id, (id) => choose("car", id)),
    lastingList("place", words("ui.fix.place"), places, car.movedTo ?? car.place, (to) => moveCar(car, Number(to))),
  );
}

function signRow(layout, scene) {
  const card = chosenCard();
  const [places] = Object.values(layout.places); // every car goes by the same cards
  const cards = scene.cards.map((_, index) => [index + 1, capitalise(places.find(({ at }) => at === index + 1).name)]);
  const signs = game.fixes.signs.map(({ sign, name }) => [sign, capitalise(name)]);
  const correct = (sign) => {
    draft.cards[card] = sign;
    redraw();
  };
  return lastingGroup(
    "sign",
    "row",
    lastingList("card", words("ui.fix.card"), cards, card, (number) => choose("card", Number(number))),
    lastingList("sign", words("ui.fix.sign"), signs, scene.cards[card - 1].sign, correct),
  );
}

function turnList(scene) {
  const colours = [scene.colour, ...game.fixes.turn].map((colour) => [colour, nameOf(colour)]);
  return lastingList("turn", words("ui.fix.whose-turn"), colours, draft.turn || scene.colour, (colour) => {
    draft.turn = colour === scene.colour ? "" : colour;
    redraw();
  });
}

function tokenList([colour, held]) {
  const title = words("ui.fix.tokens", { name: nameOf(colour) });
  return lastingList(`tokens ${colour}`, title, game.fixes.tokenCounts, draft.tokens[colour] ?? held, (count) => {
    if (Number(count) === held) delete draft.tokens[colour];
    else draft.tokens[colour] = Number(count);
    redraw();
  });
}

function dropRow() {
  const { drop } = game.fixes;
  const colours = drop.map((colour) => [colour, nameOf(colour)]);
  const leaver = drop.includes(chosen.drop) ? chosen.drop : drop[0];
  const dropOut = () => {
    if (confirm(words("ui.fix.drop-out.sure", { name: nameOf(leaver) })))
      sendAtOnce({ verb: "play", action: `drop ${leaver}` });
  };
  return lastingGroup(
    "drop",
    "row",
    lastingList("drop", words("ui.fix.who-leaves"), colours, leaver, (colour) => choose("drop", colour)),
    lastingButton("drop out", dropOut, words("ui.fix.drop-out")),
  );
}

async function askForSlips(stamp) {
  slipsAskedFor = stamp;
  const answer = await ask("/api/slips").catch(() => ({}));
  if (answer.stamp !== slipsAskedFor) return;
  slips = answer;
  if (isFixing()) drawAgain();
}
