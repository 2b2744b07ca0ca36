// Shows the view that the address names, and hands the box's news to whoever draws it.

import { refuse } from "./dom.js";
import { refreshGames } from "./games.js";
import { connect } from "./live.js";
import { drawMirror } from "./mirror.js";
import { refreshReplay, showReplay } from "./replay.js";
import { followTable, refreshSetUp } from "./set-up.js";
import { drawActivity, drawTable } from "./table.js";
import { followLanguage } from "./words.js";

// What fills each view when it opens, and what keeps it up to date while it is open.
const VIEWS = new Map([
  ["table", {}],
  ["set-up", { open: refreshSetUp, refresh: refreshSetUp }],
  ["games", { open: refreshGames, refresh: refreshGames }],
  ["replay", { open: showReplay, refresh: refreshReplay }],
]);
let layout = null,
  shown = null;

const report = (error) => refuse(error.message);

function route() {
  const [asked, number] = location.hash.slice(1).split("/");
  const name = VIEWS.has(asked) ? asked : "table";
  for (const view of document.querySelectorAll("main > section")) view.hidden = view.id !== name;
  for (const link of document.querySelectorAll("nav a")) {
    link.setAttribute("aria-current", link.hash === `#${name === "replay" ? "games" : name}` ? "page" : "false");
  }
  scrollTo(0, 0);
  shown = VIEWS.get(name);
  shown.open?.(Number(number)).catch(report);
}

window.addEventListener("hashchange", route);
route();
connect((news) => {
  if (news.language) followLanguage(news.language);
  if ("layout" in news) layout = news.layout;
  if (news.activity) drawActivity(news.activity);
  if (news.mirror) drawMirror(news.mirror);
  if (news.table) {
    document.querySelector("#not-saving").hidden = news.table.saving;
    drawTable(layout, news.table);
    followTable(news.table);
    shown.refresh?.(news.table).catch(report);
  }
});
