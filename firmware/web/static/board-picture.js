// Set up's picture of the board and its die. It keeps its size while it waits, so that nothing below it moves.

import { drawBareBoard } from "./board.js";
import { fill, html } from "./dom.js";
import { face } from "./game-info.js";
import { lookUp } from "./look-up.js";

// `changed` is called whenever the picture needs showing again.
export function boardPicture(changed) {
  const pictureOf = lookUp("/api/board-picture", changed);
  const board = html("div", { class: "board" });
  const faces = html("div", { class: "faces" });
  const element = html("div", { class: "board-picture" }, board, faces);
  let drawn = null;

  // `question` is the part of the form that describes the board, or null for a game with no board to check.
  function show(question) {
    element.hidden = !question;
    const picture = question && pictureOf(question);
    if (picture === drawn) return;
    drawn = picture;
    fill(board, picture && drawBareBoard(picture.layout));
    fill(faces, picture?.faces.map(face));
  }

  return { element, show };
}
