// A player's card, and a player's step of the podium.

import { art, html, seat } from "./dom.js";

export function turnsLeft({ count, words }) {
  const moons = Array.from({ length: count }, () => art("moon"));
  return html("small", { class: "turns-left" }, moons, words);
}

// A card in a standing also has a `place`.
export function drawPlayer(player) {
  const { colour, name, about, turn, progress, place, why, headStart } = player;
  const lines = [
    html("b", {}, name),
    html("small", {}, about),
    why && html("small", {}, why),
    headStart && html("small", { class: "head-start" }, headStart),
    player.turnsLeft && turnsLeft(player.turnsLeft),
  ];
  return html(
    "li",
    { class: colour, "aria-current": turn && !place && "true" },
    place && drawPlace(player, "place"),
    seat(colour),
    html("div", {}, lines),
    progress && drawProgress(progress),
  );
}

export function drawPodiumStep(player) {
  return html("li", {}, seat(player.colour), html("b", {}, player.name), drawPlace(player, "step"));
}

function drawPlace({ place, placeName }, kind) {
  return html("span", { class: kind, role: "img", "aria-label": placeName }, place);
}

function drawProgress({ done, of, art: picture, words }) {
  const pips = Array.from({ length: of }, (_, index) => art(picture, { class: index < done ? "art" : "art to-do" }));
  return html("span", { class: "progress", role: "img", "aria-label": words, title: words }, pips);
}
