const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Calls back at a time of `performance.now()`, even one beyond `setTimeout`'s range. Gives a function that cancels it. */
export function setDeadline(at: number, callback: () => void): () => void {
  let timer: NodeJS.Timeout;
  const schedule = () => {
    const left = Math.min(Math.max(at - performance.now(), 0), LONGEST_TIMER_MS);
    timer = setTimeout(() => (performance.now() < at ? schedule() : callback()), left);
  };
  schedule();
  return () => clearTimeout(timer);
}
