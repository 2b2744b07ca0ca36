// Wraps a job so that runs never overlap, and all the calls made during one share the next.
// Each call's promise is that of a run which began after the call.
export function oneAtATime(job) {
  let running = Promise.resolve(),
    next = null;
  function begin() {
    next = null;
    return (running = job());
  }
  return () => (next ??= running.then(begin, begin));
}
