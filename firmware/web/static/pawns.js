// The pawns of the desktop's modelled sensing board. They go wherever they are dragged, and the box has to feel it.

import { html, seat } from "./dom.js";
import { makeDraggable } from "./dragging.js";
import { send } from "./live.js";
import { placed } from "./spots.js";

const WAITING = -1;
const ASIDE = 30; // how far off its space a pawn stands while another has it

// `dropped()` is called at the end of every drag, when the board may be drawn again.
export function drawPawns(root, layout, pawns, dropped) {
  const spaces = layout.sensed.map((spot, space) => ({ space, spots: [spot] }));
  pawns.forEach((pawn, index) => {
    const { colour, stands } = pawn;
    const bays = layout.places[colour].find((place) => place.at === WAITING).spots;
    const bay = pawns.slice(0, index).filter((other) => other.colour === colour).length;
    const spot = pawn.space === null ? bays[bay] : layout.sensed[pawn.space];
    const element = html(
      "div",
      {
        class: `car ${stands}`,
        "aria-hidden": "true",
        "data-pawn": `${colour} ${pawn.space ?? "waiting"}`,
        style: placed(stands === "on" ? spot : spot.map((units) => units - ASIDE), layout.carSize),
      },
      seat(colour),
    );
    const drop = (place) => {
      Object.assign(pawn, { space: place ? place.space : pawn.space, stands: "on" });
      send(`drop ${index} ${pawn.space ?? ""}`.trim());
      dropped();
    };
    const lift = () => send(`lift ${index}`);
    makeDraggable(root, element, [...spaces, { space: null, spots: bays }], drop, () => {}, lift);
    root.append(element);
  });
}
