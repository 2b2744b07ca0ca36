// Makes this browser the box's speaker, once somebody has tapped to allow it.

import constants from "./constants.js";
import { sendText } from "./live.js";

const root = document.querySelector("#listen");
const tick = root.querySelector("input");
const noVoice = root.querySelector("small");
const playing = new Set();
let audio = null,
  latest = null, // the number of the cue that is wanted
  hasChosen = false,
  speaksUntil = 0;

// Under `victory-lane play --web` there is no other speaker, so any touch will do.
export function listenUnlessDeclined(event) {
  if (hasChosen || root.contains(event.target)) return;
  tick.checked = true;
  change();
}

// The first update on a connection repeats old cues, and comes from a server that has yet to hear of us.
export function hear(update, isFirst) {
  if (!tick.checked) return;
  if (isFirst) return sendText("listen on");
  if (update.cue) {
    hush();
    latest = update.cue.number;
    play(update.cue, latest);
  }
  if (update["added-cue"]) play(update["added-cue"], latest);
}

function change() {
  hasChosen = true;
  hush();
  sendText(tick.checked ? "listen on" : "listen off");
  if (!tick.checked) return;
  audio = audio ?? new AudioContext();
  audio.resume();
  window.speechSynthesis?.getVoices(); // some browsers list none until they have been asked once
}

function hush() {
  latest = null;
  speaksUntil = 0;
  for (const source of playing) source.stop();
  playing.clear();
  window.speechSynthesis?.cancel();
}

async function play(cue, wantedDuring) {
  const sound = await fetchSound(cue.number).catch(() => null); // a cue that is lost is not worth a message
  if (!sound || !tick.checked || latest !== wantedDuring) return;
  if (cue.words) noVoice.hidden = !sound.lacksVoice || speakHere(cue);
  if (!sound.buffer) return;
  const isVoiceBusy = audio.currentTime < speaksUntil || window.speechSynthesis?.speaking;
  if (cue.words && !sound.lacksVoice) speaksUntil = audio.currentTime + sound.buffer.duration;
  const source = new AudioBufferSourceNode(audio, { buffer: sound.buffer });
  source.connect(new GainNode(audio, { gain: isVoiceBusy ? constants.underTheVoice : 1 })).connect(audio.destination);
  source.onended = () => playing.delete(source);
  playing.add(source);
  source.start();
}

async function fetchSound(number) {
  const response = await fetch(`/api/sound/${number}`);
  if (response.status !== 200) return null;
  const buffer = await audio.decodeAudioData(await response.arrayBuffer()).catch(() => null); // it may be empty
  return { buffer, lacksVoice: response.headers.has("Lacks-Voice") };
}

// Only with a voice that is on this device, because the words may hold a child's name.
function speakHere({ words, language }) {
  const voice = window.speechSynthesis?.getVoices().find((each) => each.localService && each.lang.startsWith(language));
  if (voice) speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(words), { voice, lang: voice.lang }));
  return Boolean(voice);
}

tick.checked = false; // a browser may bring the tick back after a reload, but not the permission
tick.addEventListener("change", change);
document.addEventListener("click", () => audio?.resume()); // a call or a locked screen suspends it
