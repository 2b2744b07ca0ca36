// The head starts that the box suggests for the players in Set up. The button keeps its size whatever it says,
// because the suggestion comes a moment after the form has changed, and Start is below it.

import { art, fill, html, seat } from "./dom.js";
import { storeEdit } from "./set-up-draft.js";
import { words } from "./words.js";

// `changed` is called whenever the form needs showing again.
export function suggestionButton(changed) {
  const element = html("button", { class: "suggestion", "data-key": "suggestion", onclick: accept });
  let edits = [],
    drawn = null;

  function accept() {
    for (const { key, value } of edits) storeEdit(key, value);
    changed();
  }

  // What has been taken already, or is for a seat that has since been emptied, is left out.
  function show(seats, suggested = []) {
    element.hidden = seats.every(({ headStart }) => !headStart);
    edits = suggested.flatMap((each) => {
      const { plays, headStart, word } = seats.find(({ colour }) => colour === each.colour);
      return plays && headStart && headStart.value !== each.value ? [{ ...each, word, key: headStart.key }] : [];
    });
    element.setAttribute("aria-disabled", edits.length === 0);
    if (JSON.stringify(edits) === drawn) return;
    drawn = JSON.stringify(edits);
    const sizes = edits.map(({ colour, word, label }) =>
      html("span", {}, html("span", { role: "img", "aria-label": word }, seat(colour)), label),
    );
    const title = edits.length ? words("ui.set-up.suggestion") : words("ui.set-up.no-suggestion");
    fill(element, art("bolt"), html("span", {}, title, html("span", { class: "sizes" }, sizes)));
  }

  return { element, show };
}
