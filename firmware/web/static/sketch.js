// What the family has said in Fix and not yet sent. It lies over the box's latest position.

let shifts = []; // each is a car, by its colour, `at` and any number, and the place that it is really on: `to`
export const said = { turn: null, cards: {} };

const isSame = (one, other) => one.colour === other.colour && one.at === other.at && one.number === other.number;

export function forget() {
  shifts = [];
  Object.assign(said, { turn: null, cards: {} });
}

export const isBlank = () => !shifts.length && !said.turn && !Object.keys(said.cards).length;

// The scene's cars, each with the `shift` that is about it, if any.
function paired(cars) {
  const left = [...shifts];
  return cars.map((car) => {
    const index = left.findIndex((shift) => isSame(shift, car));
    return { ...car, shift: index < 0 ? null : left.splice(index, 1)[0] };
  });
}

// Forgets each car that the game has moved since, and says whether there was one.
export function forgetMoved(cars) {
  const count = shifts.length;
  shifts = paired(cars).flatMap((car) => car.shift ?? []);
  return shifts.length < count;
}

// `car` comes from `sketched`.
export function shiftCar(car, to) {
  shifts = shifts.filter((shift) => shift !== car.shift);
  if (to !== car.place) shifts.push({ colour: car.colour, at: car.at, number: car.number, to });
}

export function shiftAll(all) {
  shifts = all.map((shift) => ({ ...shift }));
}

// The scene as the family says it is.
export function sketched(layout, scene) {
  const cars = paired(scene.cars);
  const taken = new Set(cars.filter((car) => !car.shift).map((car) => `${car.spot}`));
  for (const car of cars.filter((each) => each.shift)) {
    const { spots, several } = layout.places[car.colour].find((place) => place.at === car.shift.to);
    car.spot = (several && spots.find((spot) => !taken.has(`${spot}`))) || spots[0];
    taken.add(`${car.spot}`);
    delete car.way;
  }
  const cards = scene.cards.map((card, index) => ({
    ...card,
    sign: said.cards[index + 1] ?? card.sign,
    cars: card.cars.filter((spot) => taken.has(`${spot}`)),
  }));
  return { ...scene, cars, cards };
}

// The fix to send. With `everyCar`, it places the colours that have not changed as well.
export function asFix(scene, everyCar) {
  const cars = paired(scene.cars).sort((one, other) => (one.number ?? 0) - (other.number ?? 0));
  const places = {};
  for (const { colour } of cars.filter((car) => everyCar || car.shift)) {
    places[colour] = cars.filter((car) => car.colour === colour).map((car) => car.shift?.to ?? car.at);
  }
  return { verb: "mend", places, turn: said.turn ?? "", cards: said.cards };
}
