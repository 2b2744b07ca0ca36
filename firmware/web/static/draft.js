// What the family has changed in Set up, field by field. The browser keeps it, and its tabs share it.

const PREFIX = "set-up ";
const unstored = new Map(); // where storage is forbidden or full, an edit lasts until a reload

// The edit, or null if there is none.
export function recall(key) {
  if (unstored.has(key)) return unstored.get(key);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key));
  } catch {
    return null;
  }
}

export function keep(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unstored.delete(key);
  } catch {
    unstored.set(key, value);
  }
}

// For edits on their way to the box. Gives a function that forgets them, except any that have changed again.
export function handOver(keys) {
  const asText = (key) => JSON.stringify(recall(key));
  const sent = keys.map(asText);
  return () => keys.filter((key, index) => asText(key) === sent[index]).forEach((key) => keep(key, null));
}
