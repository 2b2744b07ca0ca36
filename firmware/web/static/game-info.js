// What is shown beside a board, live or replayed: whose turn it is, the last move, the players and the move list.

import { art, fill, html, seat, setSeatColours } from "./dom.js";
import { drawLastMove } from "./last-move.js";
import { drawPlayer, drawPodiumStep, turnsLeft } from "./players.js";
import { words } from "./words.js";

export function drawGameInfo(view, scene) {
  setSeatColours(view, scene?.colours);
  const banner = view.querySelector(".banner");
  const lines = scene ? [scene.title, scene.headline, scene.pop?.words] : [words("ui.title"), words("ui.no-game")];
  const aboveHeadline = scene?.countdown ? turnsLeft(scene.countdown) : html("small", {}, lines[0]);
  const shown = JSON.stringify([lines, scene?.colour, scene?.countdown]);
  if (banner.dataset.words !== shown) {
    banner.dataset.words = shown; // a screen reader hears each change once
    banner.className = `banner ${scene?.colour ?? ""}`;
    fill(
      banner,
      scene?.colour && seat(scene.colour),
      html("div", {}, aboveHeadline, html("h2", {}, lines[1])),
      scene?.over
        ? art("cup")
        : scene?.pop &&
            html(
              "div",
              { class: "last", role: "img", "aria-label": lines[2], title: lines[2] },
              face(scene.pop.face),
              seat(scene.pop.colour),
            ),
    );
  }
  const news = view.querySelector(".news");
  if (news.textContent !== (scene?.news ?? "")) news.textContent = scene?.news ?? "";
  drawLastMove(view.querySelector(".last-move"), scene?.lastMove ?? []);
  fill(view.querySelector(".podium"), scene?.podium.map(drawPodiumStep));
  fill(view.querySelector(".players"), scene?.players.map(drawPlayer));
  fill(view.querySelector(".moves"), scene?.moves.map(drawMove));
}

export const face = (name) =>
  html("span", { class: "face", role: "img", "aria-label": words(`face.${name}`) }, art(`face-${name}`));

function drawMove(move) {
  return html("li", {}, seat(move.colour), move.face ? face(move.face) : art(move.art), html("span", {}, move.words));
}
