// The live game.

import { act } from "./actions.js";
import { drawBoard } from "./board.js";
import { art, fill, html, sign } from "./dom.js";
import { chooseCard, drawFixes, fixCar } from "./fix.js";
import { drawStory } from "./story.js";
import { words } from "./words.js";

const view = document.querySelector("#table");
const fixes = document.querySelector("#fix");

export function drawTable(layout, table) {
  const { scene, stamp } = table;
  const animate = view.dataset.stamp === table.since;
  view.dataset.stamp = stamp;
  view.querySelector(".board").hidden = !scene;
  view.querySelector(".welcome").hidden = Boolean(scene);
  drawStory(view, scene);
  if (!table.mends) fixes.hidden = true;
  if (!scene) return fill(view.querySelector(".offers"));

  let count = 0;
  const offers = table.offers.map((offer) => ({
    ...offer,
    number: offer.car && (offer.number ?? ++count),
    take: () => act(stamp, { verb: offer.verb, action: offer.action }),
  }));
  const hands = table.mends && {
    choices: offers.filter((offer) => offer.car),
    dragged: (car, place) => fixCar(stamp, car, place.at),
    tappedCard: chooseCard,
  };
  const board = view.querySelector(".board");
  const focusWasOnBoard = board.contains(document.activeElement);
  drawBoard(board, layout, scene, { animate, hands });
  drawOffers(table, offers);
  if (table.mends) drawFixes(layout, table);
  if (focusWasOnBoard && !board.contains(document.activeElement))
    view.querySelector(".offers button").focus({ preventScroll: true });
}

function drawOffers(table, offers) {
  const toggleFixes = (event) => {
    fixes.hidden = !fixes.hidden;
    event.currentTarget.setAttribute("aria-expanded", !fixes.hidden);
  };
  const undo = {
    "data-key": "undo",
    "aria-disabled": !table.canUndo && "true", // a button that is really disabled would hand the focus to Pop
    onclick: () => table.canUndo && act(table.stamp, { verb: "undo" }),
  };
  const fix = { "data-key": "fix", "aria-controls": "fix", "aria-expanded": `${!fixes.hidden}`, onclick: toggleFixes };
  const signs = offers.filter((offer) => offer.sign);
  fill(
    view.querySelector(".offers"),
    signs.length > 0 && html("div", { class: "palette" }, signs.map(drawOffer)),
    offers.filter((offer) => !offer.sign).map(drawOffer),
    html("button", undo, art("undo"), words("ui.undo")),
    table.mends && html("button", fix, art("fix"), words("ui.fix")),
  );
}

function drawOffer(offer, index) {
  const kind = offer.car ? "wide" : offer.sign || index ? null : "primary";
  const picture = offer.car
    ? html("b", { "aria-hidden": "true" }, offer.number)
    : offer.sign
      ? sign(offer.sign)
      : art(offer.art);
  return html(
    "button",
    { class: kind, "data-key": offer.action ?? offer.verb, onclick: offer.take },
    picture,
    offer.label,
    offer.hint && html("span", { class: "tip", role: "img", "aria-label": words("ui.hint") }, art("bulb")),
  );
}
