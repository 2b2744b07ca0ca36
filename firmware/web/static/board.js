// Draws a board from the server's layout and scene.

import { art, fill, html, pawn, svg } from "./dom.js";
import { makeDraggable } from "./dragging.js";
import { boxStyle, nearestPlace, positionStyle, spotOf } from "./spots.js";

const STEP_MS = 170;
const LEAP_MS = 450;
const LONE_DIE_SIZE = 520;

const square = ([x, y], size) => ({ x: x - size / 2, y: y - size / 2, width: size, height: size });
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

// `handlers` makes the board playable. It has the `choices` to tap, and may have `dropped(car, place)`,
// `tappedDome()`, `tappedCar(car)` and `tappedCard(number)`. If it has a `chosen` car, a tap on any of that car's
// places calls `tappedPlace(place)`. A `chosenCard` is ringed.
export function drawBoard(root, layout, scene, { animate = false, handlers = null } = {}) {
  const popKey = scene.pop && `${scene.number} ${scene.pop.step}`;
  const die = scene.pop && art(`face-${scene.pop.face}`);
  const dome = {
    class: `dome ${scene.pop?.colour ?? ""} ${handlers?.tappedDome ? "ready" : ""}`,
    style: boxStyle([500, 500], scene.follows || handlers?.chosen ? layout.dieSize : LONE_DIE_SIZE),
    onclick: () => handlers?.tappedDome?.(),
  };
  const choices = handlers?.choices ?? [];
  const targets = choices.flatMap(({ car, number, take }) =>
    car.targets.map((target) => ({ ...target, colour: car.colour, number, take })),
  );
  const places = handlers?.chosen ? layout.places[handlers.chosen.colour] : [];
  const tappedScenery = (event) => {
    const card = event.target.closest("[data-card]");
    const place = nearestPlace(places, spotOf(event, root));
    if (card) handlers?.tappedCard?.(Number(card.dataset.card));
    else if (place) handlers.tappedPlace(place);
  };
  const cars = scene.cars.map((car) => {
    const choice = choices.find((offer) => offer.car.colour === car.colour && offer.car.at === car.at);
    const isFirstHere = scene.cars.find((other) => other.colour === car.colour && other.at === car.at) === car;
    const covered = targets.find(({ spot }) => `${spot}` === `${car.spot}`);
    return drawCar(root, layout, car, handlers, choice, isFirstHere, covered);
  });
  root.classList.toggle("unfollowed", !scene.follows);
  root.classList.toggle("pictures", layout.spaces.some(({ picture }) => picture));
  fill(
    root,
    svg(
      "svg",
      { viewBox: "0 0 1000 1000", class: "scenery", "aria-hidden": "true", onclick: tappedScenery },
      layout.bands.map(drawBand),
      scene.lastMove.map((move) => drawTrail(layout, move)),
      layout.spaces.map(drawSpace),
      scene.cards.map((card, index) => drawCard(card, index + 1, handlers?.chosenCard)),
    ),
    html("div", die ? { ...dome, role: "img", "aria-label": scene.pop.words } : dome, die || art("pop")),
    targets.map(drawTarget),
    cars,
  );
  if (animate && !reducedMotion.matches) {
    if (die && popKey !== root.dataset.popKey) die.animate({ transform: ["rotate(-200deg) scale(.3)", "none"] }, 300);
    const arrival = animateMoves(scene.cars.map((car, index) => [car, cars[index]]).filter(([car]) => car.way));
    for (const tether of root.querySelectorAll(".sign-card polyline")) tether.animate({ opacity: [0, 0] }, arrival);
  }
  root.dataset.popKey = popKey;
}

// The spaces alone, with no car and nothing to tap.
export function drawBareBoard({ bands, spaces }) {
  const attributes = { viewBox: "0 0 1000 1000", class: "scenery", "aria-hidden": "true" };
  return svg("svg", attributes, bands.map(drawBand), spaces.map(drawSpace));
}

function drawBand({ kind, spots, width, colour, closed }) {
  const attributes = { points: spots.join(" "), "stroke-width": width, class: `band ${kind} ${colour ?? ""}` };
  return kind === "line" ? chequers(spots, width) : svg(closed ? "polygon" : "polyline", attributes);
}

function chequers([[x1, y1], [x2, y2]], width) {
  const length = Math.hypot(x2 - x1, y2 - y1);
  const transform = `translate(${x1} ${y1}) rotate(${(Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI})`;
  const row = (y, offset) =>
    svg("path", {
      d: `M0 ${y}H${length}`,
      "stroke-width": width / 2,
      "stroke-dasharray": length / 12,
      "stroke-dashoffset": offset,
    });
  return svg("g", { transform, class: "chequers" }, row(-width / 4, 0), row(width / 4, length / 12));
}

// The way that the last move went, from where the car stood.
function drawTrail({ trailWidth }, { colour, trail }) {
  return trail && drawBand({ kind: "trail", spots: trail, width: trailWidth, colour });
}

// A special space with a picture has its mark in one corner.
function drawSpace({ kind, spot, size, colour, mark, picture }) {
  if (kind === "flag") return art("lane", square(spot, size));
  if (kind === "red-one") return art("face-red-1", square(spot, size));
  const disc = ([cx, cy], across) => svg("circle", { cx, cy, r: across / 2 });
  const corner = spot.map((each) => each + size * 0.42);
  return svg(
    "g",
    { class: `space ${kind} ${colour ?? mark ?? ""} ${picture ? "picture" : ""}` },
    disc(spot, size),
    kind === "start" && art(`start-${colour}`, square(spot, size * 0.9)),
    kind === "inner" && art(`seat-${colour}`, square(spot, size * 0.5)),
    picture && art(`space-${picture}`, square(spot, size * 0.74)),
    mark && picture && [disc(corner, size * 0.5), art(mark, square(corner, size * 0.38))],
    mark && !picture && art(mark, square(spot, size * 0.68)),
  );
}

function drawCard({ sign, spot, cars }, number, chosen) {
  return svg(
    "g",
    { class: `sign-card ${cars.length ? "taken" : ""} ${number === chosen ? "chosen" : ""}`, "data-card": number },
    cars.map((car) => svg("polyline", { points: [car, spot].join(" ") })),
    svg("circle", { cx: spot[0], cy: spot[1], r: 34 }),
    art(`sign-${sign}`, square(spot, sign.startsWith("limit") ? 66 : 51)),
  );
}

function drawTarget({ spot, size, marked, shared, colour, number, take }) {
  const kind = marked ? `goal ${colour} ${shared ? "shared" : ""}` : "";
  const attributes = { class: `target ${kind}`, style: boxStyle(spot, size), onclick: take, "aria-hidden": "true" };
  return html("div", attributes, marked && html("b", {}, number));
}

// `covered` is the target under this car. The car takes its tap, unless the car is a choice itself.
function drawCar(root, layout, car, handlers, choice, isFirstHere, covered) {
  const attributes = { class: "car", "data-car": `${car.colour} ${car.at}`, style: boxStyle(car.spot, layout.carSize) };
  const element =
    choice && isFirstHere
      ? html(
          "button",
          { ...attributes, class: "car choice", "aria-label": choice.car.name, "data-key": `car ${car.at}` },
          pawn(car.colour),
          html("b", {}, choice.number),
        )
      : html("div", { ...attributes, role: "img", "aria-label": car.name }, pawn(car.colour));
  const hidden = layout.places[car.colour].find(({ at }) => at === (car.movedTo ?? car.place))?.picture;
  if (hidden) element.append(html("span", { class: "stands-on" }, art(`space-${hidden}`)));
  if (car.number && !(choice && isFirstHere)) element.append(html("b", { "aria-hidden": "true" }, car.number));
  if (covered?.marked && !choice && !car.number) element.append(html("b", { "aria-hidden": "true" }, covered.number));
  element.classList.toggle("chosen", car === handlers?.chosen);
  element.classList.toggle("moved", Number.isInteger(car.movedTo));
  if (handlers?.dropped) {
    const tapped = (choice ?? covered)?.take ?? (() => handlers.tappedCar?.(car));
    makeDraggable(root, element, layout.places[car.colour], (place) => handlers.dropped(car, place), tapped);
  }
  return element;
}

// Cars move one after another, so that a bump is seen to follow the move that caused it. Returns how long it takes.
function animateMoves(journeys) {
  let delay = 0;
  for (const [{ way }, element] of journeys.sort(([a], [b]) => a.order - b.order)) {
    const duration = Math.max(LEAP_MS, STEP_MS * (way.length - 1));
    const frames = way.map((spot) => ({ ...positionStyle(spot), zIndex: 4, easing: "ease-in-out" }));
    element.animate(frames, { duration, delay, fill: "backwards" });
    delay += duration;
  }
  return delay;
}
