// The connection that the box pushes news down. It comes back by itself.

import { ask, sentence } from "./api.js";
import { words } from "./words.js";

const SILENCE_MS = 25000; // the box says something every ten seconds
const FORGOTTEN = 4401;
const status = document.querySelector("#connection");
let socket,
  timer,
  failures = 0;

export function send(text) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(text);
}

export function connect(hear) {
  const lost = (event = {}) => {
    socket.onmessage = socket.onclose = null;
    socket.close();
    if (event.code === FORGOTTEN) return location.reload();
    status.textContent = event.reason ? sentence(event.reason) : words("ui.looking");
    document.body.classList.add("offline");
    // A refused handshake does not say why, so ask.
    ask("/api/state").catch((error) => error.status === 401 && location.reload());
    later(() => connect(hear), Math.min(250 * 2 ** failures++, 4000));
  };
  socket = new WebSocket(`ws://${location.host}/api/live`);
  socket.onclose = lost;
  socket.onmessage = (event) => {
    failures = 0;
    status.textContent = "";
    document.body.classList.remove("offline");
    later(lost, SILENCE_MS);
    hear(JSON.parse(event.data));
  };
  later(lost, SILENCE_MS);
}

function later(job, milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(job, milliseconds);
}
