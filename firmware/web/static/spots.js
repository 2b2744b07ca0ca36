// Spots are in a 1000 by 1000 square, and are laid out in percent of the board.

const percent = (units) => `${units / 10}%`;

export const positionStyle = ([x, y]) => ({ left: percent(x), top: percent(y) });

export const boxStyle = (spot, size) => ({ ...positionStyle(spot), width: percent(size), height: percent(size) });
