// The box itself, under `victory-lane play --web`: its pixels, lamps, buzzer and buttons.

import { fill, html, seat } from "./dom.js";
import { listenUnlessDeclined } from "./listen.js";
import { sendText } from "./live.js";
import { words } from "./words.js";

const root = document.querySelector("#mirror");
const canvas = root.querySelector("canvas");
const KEYS = { p: "pop", n: "next", u: "undo", m: "menu" };
const SOUND_DELAY = 0.08; // seconds that the sound runs late, so that notes which arrive in batches keep their rhythm
let buzzer = null,
  lastNote = null,
  offset = 0;

export function drawMirror({ bitmap, contrast, lit, colours, words: spoken, notes }) {
  root.hidden = false;
  const bytes = atob(bitmap),
    context = canvas.getContext("2d"),
    image = context.createImageData(128, 64);
  for (let y = 0; y < 64; y++) {
    for (let x = 0; x < 128; x++) {
      if ((bytes.charCodeAt((y >> 3) * 128 + x) >> (y & 7)) & 1)
        image.data.set([225, 243, 255, 255], 4 * (128 * y + x));
    }
  }
  context.putImageData(image, 0, 0);
  canvas.style.filter = `brightness(${0.5 + contrast / 414})`;
  root.querySelector("[data-button=pop]").classList.toggle("lit", lit.includes("lamp"));
  const seats = lit.filter((part) => part !== "lamp");
  fill(
    root.querySelector(".lamps"),
    seats.map((colour) =>
      html("span", { role: "img", "aria-label": words(`ui.lamp.${colours[colour] ?? colour}`) }, seat(colour)),
    ),
  );
  root.querySelector(".caption").textContent = spoken;
  playNotes(notes);
}

// Each note is the box's time, a frequency or null for silence, and a duty cycle, which is a half for a loud note.
function playNotes(notes) {
  const fresh = lastNote === null ? [] : notes.filter(([time]) => time > lastNote);
  lastNote = notes.length ? notes[notes.length - 1][0] : 0;
  if (!buzzer) return;
  const { audio, tone, volume } = buzzer;
  for (const [time, hertz, duty] of fresh) {
    const early = time + offset - audio.currentTime;
    if (early < 0 || early > 4 * SOUND_DELAY) offset = audio.currentTime + SOUND_DELAY - time;
    const loud = hertz && root.querySelector("input").checked;
    if (loud) tone.frequency.setValueAtTime(hertz, time + offset);
    volume.gain.cancelScheduledValues(time + offset);
    volume.gain.setValueAtTime(loud ? 0.05 * Math.sqrt(2 * duty) : 0, time + offset);
    volume.gain.setValueAtTime(0, time + offset + 1); // in case the connection is lost during a note
  }
}

// Browsers allow sound only after a touch or a key.
function startAudio(event) {
  if (root.hidden) return;
  listenUnlessDeclined(event);
  if (buzzer) return buzzer.audio.resume();
  const audio = new AudioContext();
  buzzer = { audio, tone: new OscillatorNode(audio, { type: "square" }), volume: new GainNode(audio, { gain: 0 }) };
  buzzer.tone.connect(buzzer.volume).connect(audio.destination);
  buzzer.tone.start();
}

function keyHandler(direction) {
  return (event) => {
    const typing = event.target.matches("input:not([type=checkbox]), select");
    if (!root.offsetParent || typing || event.ctrlKey || event.metaKey || event.altKey) return;
    const button = [" ", "Enter"].includes(event.key) ? event.target.dataset.button : KEYS[event.key.toLowerCase()];
    if (!button) return;
    event.preventDefault();
    if (!event.repeat) sendText(`${direction} ${button}`);
  };
}

for (const element of root.querySelectorAll("[data-button]")) {
  const { button } = element.dataset;
  element.addEventListener("pointerdown", (event) => {
    element.setPointerCapture(event.pointerId);
    sendText(`down ${button}`);
  });
  for (const type of ["lostpointercapture", "blur"]) element.addEventListener(type, () => sendText(`up ${button}`));
  element.addEventListener(
    "click",
    (event) => event.detail || ["down", "up"].forEach((direction) => sendText(`${direction} ${button}`)),
  );
}
document.addEventListener("keydown", keyHandler("down"));
document.addEventListener("keyup", keyHandler("up"));
window.addEventListener("blur", () => Object.values(KEYS).forEach((button) => sendText(`up ${button}`)));
for (const type of ["pointerdown", "pointerup", "keydown"]) document.addEventListener(type, startAudio, true);
