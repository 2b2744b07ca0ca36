// Shows the view that the address names, and passes each update from the box to the script that draws it.

import { keepAwakeDuring } from "./awake.js";
import { showRefusal } from "./dom.js";
import { openGames, refreshGames } from "./games.js";
import { hear } from "./listen.js";
import { connect } from "./live.js";
import { drawMenu } from "./menu.js";
import { drawMirror } from "./mirror.js";
import { refreshReplay, showReplay } from "./replay.js";
import { openSetUp, refreshSetUp, setLiveGame } from "./set-up.js";
import { showActivity, showGame } from "./play.js";
import { reloadUnlessIn } from "./words.js";

// What fills each view when it opens, and what keeps it up to date while it is open.
// `open` is given the number in the address, and the view that has just been left.
// A view without a link in the header is `under` another.
const VIEWS = new Map([
  ["play", {}],
  ["menu", {}],
  ["standing", { under: "menu" }],
  ["set-up", { open: openSetUp, refresh: refreshSetUp }],
  ["games", { open: openGames, refresh: refreshGames }],
  ["replay", { open: showReplay, refresh: refreshReplay, under: "games" }],
]);
let layout = null,
  openView = null,
  address = null;

const report = (error) => showRefusal(error.message);

function route() {
  const [asked, number] = location.hash.slice(1).split("/");
  const name = VIEWS.has(asked) ? asked : "play";
  for (const view of document.querySelectorAll("main > section")) view.hidden = view.id !== name;
  for (const link of document.querySelectorAll("nav a")) {
    link.setAttribute("aria-current", link.hash === `#${VIEWS.get(name).under ?? name}` ? "page" : "false");
  }
  scrollTo(0, 0);
  openView = VIEWS.get(name);
  const left = address;
  address = { name, number: Number(number) };
  openView.open?.(address.number, left).catch(report);
}

history.scrollRestoration = "manual"; // the browser would scroll before the view has been changed
window.addEventListener("hashchange", route);
route();
connect((update, isFirst) => {
  hear(update, isFirst);
  if (update.language) reloadUnlessIn(update.language);
  if ("layout" in update) layout = update.layout;
  if (update.activity) showActivity(update.activity);
  if (update.mirror) drawMirror(update.mirror);
  if (update.game) {
    document.querySelector("#not-saving").hidden = update.game.saving;
    showGame(layout, update.game);
    drawMenu(update.game);
    setLiveGame(update.game);
    openView.refresh?.(update.game).catch(report);
    keepAwakeDuring(update.game);
  }
});
