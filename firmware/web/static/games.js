// Looking back: wins, the die against a fair one, and the list of games.

import { ask } from "./api.js";
import { fill, html, seat } from "./dom.js";
import { face } from "./story.js";
import { words } from "./words.js";

const view = document.querySelector("#games");
const AT_A_TIME = 20;

export async function showGames() {
  const { games, wins, faces, pops } = await ask("/api/games");
  const card = (heading, classes, ...children) =>
    html("section", { class: `card ${classes}` }, html("h2", {}, heading), children);
  fill(
    view,
    card(words("ui.wins"), "", wins.length ? drawWins(wins) : html("p", {}, words("ui.wins.none"))),
    card(words("ui.die"), "", faces.length ? drawFaces(faces, pops) : html("p", {}, words("ui.die.none"))),
    card(words("ui.games"), "wide", games.length ? drawGames(games) : html("p", {}, words("ui.games.none"))),
  );
}

function drawWins(wins) {
  const rows = wins.map(({ name, colour, wins: won, games }) =>
    html(
      "li",
      { class: colour },
      seat(colour),
      html("b", {}, name),
      html("span", { class: "bar" }, html("i", { style: { width: `${(100 * won) / wins[0].wins}%` } })),
      html("span", {}, words("ui.wins.share", { won, games })),
    ),
  );
  return html("ol", { class: "wins" }, rows);
}

function drawFaces(faces, pops) {
  const most = Math.max(...faces.flatMap(({ count, high }) => [count, high]), 1);
  const height = (count) => `${(100 * count) / most}%`;
  const columns = faces.map(({ face: name, count, fair, low, high, words: told }) => {
    return html(
      "li",
      { title: told },
      html(
        "div",
        { class: "plot", role: "img", "aria-label": told },
        html("i", { class: "usual", style: { bottom: height(low), height: height(high - low) } }),
        html("i", { class: "count", style: { height: height(count) } }),
        html("i", { class: "fair", style: { bottom: height(fair) } }),
      ),
      face(name),
      html("b", {}, count),
    );
  });
  return [html("ol", { class: "chart" }, columns), html("p", {}, pops)];
}

function drawGames(games) {
  const list = html("ol", { class: "past" });
  const more = html("button", { onclick: extend }, words("ui.games.more"));
  function extend() {
    list.append(...games.slice(list.children.length, list.children.length + AT_A_TIME).map(drawGame));
    more.hidden = list.children.length === games.length;
  }
  extend();
  return [list, more];
}

function drawGame({ number, players, result, about }) {
  return html(
    "li",
    {},
    html("div", {}, html("b", {}, result), html("small", {}, about)),
    html(
      "div",
      { class: "who" },
      players.map(({ colour, name }) => html("span", {}, seat(colour), name)),
    ),
    html(
      "div",
      { class: "row" },
      html(
        "a",
        { class: "button", href: `#replay/${number}`, "aria-label": words("ui.games.replay-one", { number }) },
        words("ui.games.replay"),
      ),
      html(
        "a",
        {
          class: "button",
          href: `/api/games/${number}/record`,
          download: true,
          "aria-label": words("ui.games.download-one", { number }),
        },
        words("ui.games.download"),
      ),
    ),
  );
}
