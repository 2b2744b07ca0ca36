// Words that the server works out for a form while it is being filled in.

import { ask } from "./api.js";
import { oneAtATime } from "./one-at-a-time.js";

// Returns a function that takes a question and returns the last answer at once, which is null after a refusal.
// A new question is sent to the server, and `answered` is called when its answer has come.
export function lookUp(path, answered) {
  let asked = null,
    answer = null;
  const send = oneAtATime(async () => {
    const question = asked;
    try {
      answer = await ask(path, JSON.parse(question));
    } catch (error) {
      answer = null;
      if (error.status !== 400) {
        if (asked === question) asked = null; // worth asking again
        return;
      }
    }
    if (asked === question) answered();
  });
  return (question) => {
    const text = JSON.stringify(question);
    if (text !== asked) {
      asked = text;
      send();
    }
    return answer;
  };
}
