// Lists the words on a page that stick out of anything, are cut off, or are broken in the middle.
() => {
  const found = new Set();
  const pen = document.createElement("canvas").getContext("2d");
  const isShown = (element) => element.checkVisibility({ visibilityProperty: true });
  if (document.documentElement.scrollWidth > document.documentElement.clientWidth) found.add("the page scrolls sideways");
  if (new Set([...document.querySelectorAll("nav a")].map((link) => link.offsetTop)).size > 1) found.add("the links wrap");

  function checkWord(node, word) {
    const range = new Range();
    range.setStart(node, word.index);
    range.setEnd(node, word.index + word[0].length);
    if (range.getClientRects().length > 1) found.add(`${word[0]} is broken`);
    const { left, right, top, bottom } = range.getBoundingClientRect();
    const slack = (bottom - top) / 4; // a line may be set closer than its font's full height
    let scrolls = false;
    for (let parent = node.parentElement; parent !== document.body; parent = parent.parentElement) {
      const box = parent.getBoundingClientRect(),
        style = getComputedStyle(parent);
      scrolls ||= style.overflowY === "auto";
      const across = left < box.left - 1 || right > box.right + 1;
      const down = !scrolls && (top + slack < box.top || bottom - slack > box.bottom);
      if (across || down) found.add(`${word[0]} leaves its ${parent.localName}`);
    }
  }

  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const node = texts.currentNode;
    if (!isShown(node.parentElement) || node.parentElement.closest(".board, svg, select, h1 span")) continue;
    // Nothing can break a name of sixteen Ws nicely.
    for (const word of node.data.matchAll(/[\p{L}\p{N}]+/gu)) if (!word[0].includes("WWW")) checkWord(node, word);
  }

  function textWidth(control, text) {
    const style = getComputedStyle(control);
    pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    return pen.measureText(text).width;
  }

  for (const input of [...document.querySelectorAll("[placeholder]")].filter(isShown)) {
    const room = input.clientWidth - 2 * parseFloat(getComputedStyle(input).paddingLeft);
    if (textWidth(input, input.placeholder) > room) found.add(`${input.placeholder} is cut off`);
  }

  // Only the browser knows how much room a list's arrow takes, so each list is compared with a copy that is left free.
  // A list whose choice is written out beneath it is itself invisible.
  const isSeen = (list) => list.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  for (const list of [...document.querySelectorAll("select")].filter(isSeen)) {
    const free = list.cloneNode(true);
    Object.assign(free.style, { position: "fixed", width: "max-content" });
    list.after(free);
    const isCutOff = list.offsetWidth < free.offsetWidth - 1;
    free.remove();
    const texts = [...list.options].map((option) => option.text);
    if (isCutOff) found.add(`${texts.sort((a, b) => textWidth(list, b) - textWidth(list, a))[0]} is cut off`);
  }
  return [...found];
}
