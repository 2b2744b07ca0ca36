// Spots are in a 1000 by 1000 square, and are laid out in percent of the board.

const percent = (units) => `${units / 10}%`;

export const at = ([x, y]) => ({ left: percent(x), top: percent(y) });

export const placed = (spot, size) => ({ ...at(spot), width: percent(size), height: percent(size) });
