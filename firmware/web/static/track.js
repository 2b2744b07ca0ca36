// Entering a track: each tapped picture fills one card and moves on to the next.

import { ask } from "./api.js";
import { art, capital, fill, html, refuse, sign } from "./dom.js";
import { words } from "./words.js";

const UNKNOWN = "?";

// Changes `track` in place. `rules()` gives the form's house rules, on which the hint depends,
// and a `rules` event says that they have changed.
export function trackEditor(track, signs, rules, changed) {
  const root = html("section", { class: "card wide track", onrules: askForHint });
  const names = Object.fromEntries(signs.map((each) => [each.sign, each.name]));
  const hint = html("p", { class: "hint", role: "status" });
  let cursor = Math.max(track.indexOf(UNKNOWN), 0);

  function put(index, ...laid) {
    track.splice(index, laid.length, ...laid);
    cursor = (index + laid.length) % track.length;
    changed();
    draw();
    askForHint();
  }

  async function askForHint() {
    const asked = `${track}`;
    const answer = await ask("/api/hint", { track, rules: rules() }).catch(() => ({ hint: "" }));
    if (asked === `${track}`) hint.textContent = answer.hint;
  }

  function point(index) {
    cursor = index;
    draw();
    root.querySelector("[aria-current]").focus({ preventScroll: true });
  }

  function arrow(event) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step) point((cursor + step + track.length) % track.length);
  }

  const deal = (cards) =>
    ask("/api/deal", { cards }).then(
      (dealt) => put(0, ...dealt.track),
      (error) => refuse(error.message),
    );
  const button = (label, onclick, picture) => html("button", { "data-key": label, onclick }, picture, label);

  function draw() {
    const known = track.filter((laid) => laid !== UNKNOWN).length;
    const slots = track.map((laid, index) => {
      const here = index === cursor;
      const slot = {
        "data-key": `card ${index}`,
        "aria-label": words("ui.track.card", { number: index + 1, name: names[laid] }),
        onclick: () => point(index),
      };
      return html(
        "button",
        { ...slot, "aria-current": here && "true", tabindex: here ? 0 : -1 },
        sign(laid),
        html("small", {}, index + 1),
      );
    });
    fill(
      root,
      html("h2", {}, words("ui.track")),
      html("p", {}, words("ui.track.how")),
      html("div", { class: "slots", onkeydown: arrow }, slots),
      html(
        "b",
        {},
        `${words("ui.track.shows", { number: cursor + 1 })} `,
        html("small", {}, words("ui.track.known", { known, cards: track.length })),
      ),
      html(
        "div",
        { class: "palette" },
        signs.map((each) => button(capital(each.name), () => put(cursor, each.sign), sign(each.sign))),
      ),
      html(
        "div",
        { class: "row" },
        button(words("ui.track.shuffle"), () => deal(track), art("again")),
        button(words("ui.track.deal"), () => deal([]), art("cards")),
        button(words("ui.track.clear"), () => put(0, ...track.map(() => UNKNOWN))),
      ),
      hint,
    );
  }

  draw();
  return root;
}
