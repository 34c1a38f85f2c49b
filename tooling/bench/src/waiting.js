import { setTimeout as sleep } from "node:timers/promises";

/** Whether the condition came true in time. @type {(condition: () => unknown, ms: number, everyMs?: number) => Promise<boolean>} */
export async function within(condition, ms, everyMs = 20) {
  for (const deadline = performance.now() + ms; ; await sleep(everyMs)) {
    const last = performance.now() > deadline;
    if (await condition()) return true;
    if (last) return false;
  }
}

/** @type {(what: string, condition: () => unknown, everyMs?: number) => Promise<void>} */
export async function until(what, condition, everyMs) {
  if (!(await within(condition, 60_000, everyMs))) throw new Error(`waited a minute for ${what}`);
}
