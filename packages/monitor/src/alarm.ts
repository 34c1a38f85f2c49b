const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Rings at a time of `performance.now()`, however far off. Gives a function that calls it off. */
export function setAlarm(at: number, ring: () => void): () => void {
  let timer: NodeJS.Timeout;
  const wind = () => {
    const left = Math.min(Math.max(at - performance.now(), 0), LONGEST_TIMER_MS);
    timer = setTimeout(() => (performance.now() < at ? wind() : ring()), left);
  };
  wind();
  return () => clearTimeout(timer);
}
