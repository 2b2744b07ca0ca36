// The draft of a track: the family's edits to the box's cards, the cursor, and the undo history.

import constants from "./constants.js";
import { loadEdit, storeEdit } from "./set-up-draft.js";

export const TRACK_KEY = "track";
const UNKNOWN = constants.unknownSign;
const UNDO_LIMIT = 100;

// An edit holds the `sign` that was put on a card, and the box's sign that it was put `over`.
// The cursor is past the last card once that is filled, so that one tap too many changes nothing.
export function draftTrack(boxCards, signs) {
  const { edits = {}, cursor: storedCursor = null, earlier = [] } = loadEdit(TRACK_KEY) ?? {};
  const size = boxCards.length;
  const learnedSince = (index) => edits[index] && edits[index].over !== boxCards[index] && boxCards[index] !== UNKNOWN;
  const cards = boxCards.map((boxSign, index) => {
    const sign = edits[index]?.sign;
    if (!signs.some((each) => each.sign === sign)) return boxSign;
    return sign === UNKNOWN && learnedSince(index) ? boxSign : sign;
  });
  const cursor = storedCursor ?? (cards.includes(UNKNOWN) ? cards.indexOf(UNKNOWN) : size);

  function change(next) {
    if (JSON.stringify(next) === JSON.stringify({ edits, cursor: storedCursor })) return;
    storeEdit(TRACK_KEY, { ...next, earlier: [...earlier, { edits, cursor: storedCursor }].slice(-UNDO_LIMIT) });
  }

  function lay(from, laid, cursorAfter) {
    const added = laid.map((sign, offset) => [from + offset, { sign, over: boxCards[from + offset] }]);
    change({ edits: { ...edits, ...Object.fromEntries(added) }, cursor: cursorAfter });
  }

  const differs = (index) => cards[index] !== boxCards[index];
  const indices = [...cards.keys()];
  return {
    cards,
    boxCards,
    cursor,
    atEnd: cursor >= size,
    edited: indices.some(differs),
    disputed: indices.filter((index) => differs(index) && learnedSince(index)),
    canUndo: earlier.length > 0,
    moveCursor: (index) => storeEdit(TRACK_KEY, { edits, cursor: Math.min(Math.max(index, 0), size - 1), earlier }),
    put: (sign) => lay(cursor, [sign], cursor + 1),
    insert: () => lay(cursor, [UNKNOWN, ...cards.slice(cursor, -1)], cursor),
    remove: () => lay(cursor, [...cards.slice(cursor + 1), UNKNOWN], cursor),
    replace: (dealt) => lay(0, dealt, size),
    clear: () => lay(0, Array(size).fill(UNKNOWN), 0),
    revert: () => change({ edits: {}, cursor: null }),
    undo: () => storeEdit(TRACK_KEY, { ...earlier.at(-1), earlier: earlier.slice(0, -1) }),
  };
}
