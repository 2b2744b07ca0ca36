// The catalogue's words. Sentences that count, or that name a colour, come from the server whole.

import catalogue from "./catalogue.js"; // made by the server

export const words = (key, facts = {}) => catalogue[key].replace(/\{(\w+)\}/g, (_, name) => facts[name]);

// The markup and the catalogue are fetched apart, so either may be from before a change.
export function followLanguage(language) {
  if (language !== document.documentElement.lang || language !== catalogue.language) location.reload();
}
