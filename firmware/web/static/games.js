// Looking back: wins, the die against a fair one, and the list of games.

import { ask } from "./api.js";
import { art, fill, html, seat } from "./dom.js";
import { oneAtATime } from "./one-at-a-time.js";
import { face } from "./game-info.js";
import { words } from "./words.js";

const view = document.querySelector("#games");
const PAGE_SIZE = 20;
const winsSection = html("section", { class: "card" });
const dieSection = html("section", { class: "card" });
const list = html("ol", { class: "past" });
const none = html("p", {}, words("ui.games.none"));
const more = html("button", { onclick: showMore }, words("ui.games.more"));
const gamesSection = html("section", { class: "card wide" }, html("h2", {}, words("ui.games")), none, list, more);
let games = [],
  wanted = PAGE_SIZE,
  rows = new Map(), // by the game's number
  tappedAt = null; // how far down the screen the last Replay link was

export const refreshGames = oneAtATime(async () => {
  const { wins, faces, pops, games: latest } = await ask("/api/games");
  const emptyNote = (key) => html("p", {}, words(key));
  fill(winsSection, html("h2", {}, words("ui.wins")), wins.length ? drawWins(wins) : emptyNote("ui.wins.none"));
  fill(dieSection, html("h2", {}, words("ui.die")), faces.length ? drawFaces(faces, pops) : emptyNote("ui.die.none"));
  games = latest;
  drawGames();
  if (!view.contains(list)) fill(view, winsSection, dieSection, gamesSection);
});

// Coming back from a replay, that game's row is where it was on the screen, even if newer games have been added.
export async function openGames(_, left) {
  const replayed = left?.name === "replay" ? left.number : null;
  if (rows.has(replayed)) {
    returnTo(replayed);
    return refreshGames();
  }
  await refreshGames();
  if (!view.hidden && games.some(({ number }) => number === replayed)) returnTo(replayed); // after a reload
}

function returnTo(number) {
  while (!rows.has(number)) showMore();
  const link = rows.get(number).querySelector("a");
  link.focus({ preventScroll: true });
  scrollBy(0, link.getBoundingClientRect().top - (tappedAt ?? innerHeight / 2));
}

const drawName = ({ name, robot }) => [
  name,
  robot && html("span", { class: "robot", role: "img", "aria-label": words("ui.games.robot") }, art("robot")),
];

const drawSeated = (player) =>
  html("span", {}, seat(player.colour, player.called), drawName(player), player.note && html("small", {}, player.note));

function drawWins(wins) {
  const lines = wins.map((player) =>
    html(
      "li",
      { class: player.called },
      seat(player.colour, player.called),
      html("b", {}, drawName(player)),
      html("span", { class: "bar" }, html("i", { style: { width: `${(100 * player.wins) / wins[0].wins}%` } })),
      html("span", {}, words("ui.wins.share", { won: player.wins, games: player.games })),
    ),
  );
  return html("ol", { class: "wins" }, lines);
}

function drawFaces(faces, pops) {
  const most = Math.max(...faces.flatMap(({ count, high }) => [count, high]), 1);
  const height = (count) => `${(100 * count) / most}%`;
  const columns = faces.map(({ face: name, count, fair, low, high, words: description }) => {
    return html(
      "li",
      { title: description },
      html(
        "div",
        { class: "plot", role: "img", "aria-label": description },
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

function showMore() {
  wanted += PAGE_SIZE;
  drawGames();
}

// Rows are reused, so that an update never removes a link that is being tapped or has the focus.
function drawGames() {
  const listed = games.slice(0, wanted);
  const before = rows;
  rows = new Map(listed.map(({ number }) => [number, before.get(number) ?? drawRow(number)]));
  for (const [number, row] of before) if (!rows.has(number)) row.remove();
  listed.forEach(({ number, players, result, about }, index) => {
    const row = rows.get(number);
    fill(row.querySelector(".result"), html("b", {}, result), html("small", {}, about));
    fill(row.querySelector(".who"), players.map(drawSeated));
    if (list.children[index] !== row) list.insertBefore(row, list.children[index] ?? null);
  });
  none.hidden = games.length > 0;
  more.hidden = listed.length === games.length;
}

function drawRow(number) {
  return html(
    "li",
    {},
    html("div", { class: "result" }),
    html("div", { class: "who" }),
    html(
      "div",
      { class: "row" },
      html(
        "a",
        {
          class: "button",
          href: `#replay/${number}`,
          "aria-label": words("ui.games.replay-one", { number }),
          onclick: ({ target }) => (tappedAt = target.getBoundingClientRect().top),
        },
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
