// Sends an action that is meant whatever the position, so a robot's move or a rolling die does not stop it.

import { ask, freshStamp } from "./api.js";
import { refuse } from "./dom.js";

const PAUSE_MS = 200;
const TRIES = 75; // their pauses outlast a roll that waits for the slowest save

// Whether the box did it. `action` is a body for /api/act without its stamp, or a function that makes one.
// The function is called with the stamp of each try, and gives up by returning null.
export async function insist(action) {
  refuse("");
  for (let tries = 1; ; tries++) {
    try {
      const stamp = await freshStamp();
      const body = typeof action === "function" ? await action(stamp) : action;
      if (!body) return false;
      await ask("/api/act", { ...body, stamp });
      return true;
    } catch (error) {
      if (!error.movedOn || tries === TRIES) {
        refuse(error.message);
        return false;
      }
    }
    await new Promise((done) => setTimeout(done, PAUSE_MS));
  }
}
