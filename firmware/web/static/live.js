// The WebSocket that the box pushes updates through. It reconnects by itself.

import { ask, asSentence } from "./api.js";
import constants from "./constants.js";
import { words } from "./words.js";

const SILENCE_MS = 2.5 * 1000 * constants.heartbeatSeconds; // two heartbeats have been missed
const status = document.querySelector("#connection");
let socket,
  timer,
  failures = 0;

export function sendText(text) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(text);
}

export function connect(onUpdate) {
  const reconnect = (event = {}) => {
    socket.onmessage = socket.onclose = null;
    socket.close();
    if (event.code === constants.forgottenCloseCode) return location.reload();
    status.textContent = event.reason ? asSentence(event.reason) : words("ui.looking");
    document.body.classList.add("offline");
    // A refused handshake does not say why, so ask.
    ask("/api/state").catch((error) => error.status === 401 && location.reload());
    setTimer(() => connect(onUpdate), Math.min(250 * 2 ** failures++, 4000));
  };
  let isFirst = true;
  socket = new WebSocket(`ws://${location.host}/api/live`);
  socket.onclose = reconnect;
  socket.onmessage = (event) => {
    failures = 0;
    status.textContent = "";
    document.body.classList.remove("offline");
    setTimer(reconnect, SILENCE_MS);
    onUpdate(JSON.parse(event.data), isFirst);
    isFirst = false;
  };
  setTimer(reconnect, SILENCE_MS);
}

function setTimer(job, milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(job, milliseconds);
}
