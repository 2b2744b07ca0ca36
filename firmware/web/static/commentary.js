// The commentator's remark on the latest pop, and every player's award once the game is over.

import { art, fill, html, seat } from "./dom.js";

export function drawCommentary(view, scene) {
  const bubble = view.querySelector(".remark"),
    remark = scene?.remark;
  if (bubble.dataset.words !== (remark?.words ?? "")) {
    bubble.dataset.words = remark?.words ?? ""; // a screen reader hears each remark once
    fill(bubble, remark && [html("b", {}, remark.by), html("span", {}, remark.words)]);
  }
  fill(view.querySelector(".awards"), scene?.awards.map(drawAward));
}

function drawAward({ colour, name, art: picture, words }) {
  return html("li", { class: colour }, seat(colour), html("b", {}, name), html("span", {}, words), art(picture));
}
