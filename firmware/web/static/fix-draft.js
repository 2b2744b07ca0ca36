// What the family has changed in Fix and not yet sent. The server works out what it means.

import { ask } from "./api.js";
import { oneAtATime } from "./one-at-a-time.js";

const emptyDraft = () => ({ cars: {}, turn: "", cards: {} }); // places by car id, and signs by card number
export const draft = emptyDraft();
let spots = {}; // the server's latest answer: for each car's id, a place and the spot to draw it on

const hasMovedCars = () => Object.keys(draft.cars).length > 0;

export const isDraftEmpty = () => !hasMovedCars() && !draft.turn && !Object.keys(draft.cards).length;

export function clearDraft() {
  Object.assign(draft, emptyDraft());
  spots = {};
}

export function placeCar(car, place) {
  if (place === car.place) delete draft.cars[car.id];
  else draft.cars[car.id] = place;
}

// Drops each car that the game has moved meanwhile, and returns whether there was one.
export function dropStaleCars(cars) {
  const stale = Object.keys(draft.cars).filter((id) => !cars.some((car) => car.id === id));
  for (const id of stale) delete draft.cars[id];
  return stale.length > 0;
}

// A failure needs no message: the game has moved on or the box is off, and the next update asks again.
export const fetchSpots = oneAtATime(async () => {
  spots = hasMovedCars() ? await ask("/api/draft-spots", { cars: draft.cars }).catch(() => spots) : {};
});

// The scene as the family says it is. Until the server has answered, a moved car stands on its place's mark.
export function withDraft(layout, scene) {
  const cars = scene.cars.map((car) => {
    const movedTo = draft.cars[car.id] ?? null;
    const answer = hasMovedCars() ? spots[car.id] : null;
    const mark = layout.places[car.colour].find((place) => place.at === movedTo)?.spots[0];
    const spot = answer?.place === (movedTo ?? car.place) ? answer.spot : (mark ?? car.spot);
    return { ...car, movedTo, spot, way: `${spot}` === `${car.spot}` ? car.way : null };
  });
  const cards = scene.cards.map((card, index) => ({
    ...card,
    sign: draft.cards[index + 1] ?? card.sign,
    cars: card.cars.filter((spot) => cars.some((car) => `${car.spot}` === `${spot}`)),
  }));
  return { ...scene, cars, cards };
}
