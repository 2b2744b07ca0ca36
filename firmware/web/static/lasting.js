// Controls that stay on the page from one drawing to the next, each found again by its key.
// A list that was replaced would close, and forget what is being typed in it.

import { fill, html } from "./dom.js";

const LONG_LIST = { class: "field long-list" };
const WRITTEN_OUT = { class: "written-out", "aria-hidden": "true" };
const elements = new Map();

function lasting(key, make) {
  if (!elements.has(key)) elements.set(key, make());
  return elements.get(key);
}

// Like `fill`, but leaves alone each child that is already there.
export function arrange(container, ...children) {
  const wanted = children.flat().filter(Boolean);
  for (const child of [...container.children]) if (!wanted.includes(child)) child.remove();
  wanted.forEach((child, index) => {
    if (container.children[index] !== child) container.insertBefore(child, container.children[index] ?? null);
  });
  return container;
}

export function lastingGroup(key, className, ...children) {
  const group = lasting(`group ${key}`, () => html("div", { class: className }));
  return arrange(group, ...children);
}

export function lastingButton(key, onclick, ...children) {
  const button = lasting(`button ${key}`, () => html("button", { "data-key": key }));
  button.onclick = onclick;
  fill(button, children);
  return button;
}

// `choices` are pairs of a value and its words. `take` is given the chosen value as text.
// A closed list cuts a long choice off, so the choice is written out, and the list lies over it unseen.
export function lastingList(key, title, choices, value, take) {
  const field = lasting(`list ${key}`, () =>
    html("label", LONG_LIST, html("span"), html("select", { "data-key": key }), html("div", WRITTEN_OUT)),
  );
  const [label, list, writtenOut] = field.children;
  const shown = [...list.options].map((option) => [option.value, option.textContent]);
  if (`${shown}` !== `${choices}`) {
    const options = choices.map(([each, words]) => html("option", { value: each }, words));
    fill(list, options);
  }
  if (list.value !== `${value}`) list.value = value;
  label.textContent = title;
  writtenOut.textContent = list.selectedOptions[0]?.textContent ?? "";
  list.onchange = () => take(list.value);
  return field;
}
