// The catalogue's words. Sentences that count, or that name a colour, come from the server whole.

import catalogue from "./catalogue.js"; // made by the server

export const words = (key, facts = {}) => catalogue[key].replace(/\{(\w+)\}/g, (_, name) => facts[name]);
