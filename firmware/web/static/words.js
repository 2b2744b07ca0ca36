// The catalogue's words. Sentences that count, or that name a colour, come from the server whole.

import catalogue from "./catalogue.js"; // made by the server

export const words = (key, facts = {}) => catalogue[key].replace(/\{(\w+)\}/g, (_, name) => facts[name]);

// The HTML and the catalogue are fetched separately, so either may still be in the old language.
export function reloadUnlessIn(language) {
  if (language !== document.documentElement.lang || language !== catalogue.language) location.reload();
}
