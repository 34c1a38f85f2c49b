import type { Announcer, Monitor } from "@lifesign/monitor";
import type { Note } from "./journal.js";

/**
 * Gives the task that sends notifications. The outbox is opened before the daemon serves, so that even one that is
 * killed at once has marked where old history ends. If it cannot be opened, the task reports that and tries again.
 */
export async function announcing(monitor: Monitor, note: Note): Promise<() => Promise<void>> {
  const options = { since: Date.now(), onProblem: note };
  const [first] = await Promise.allSettled([monitor.openAnnouncer(options)]);
  let announcer: Announcer | undefined = first.status === "fulfilled" ? first.value : undefined;
  return async () => {
    announcer ??= await monitor.openAnnouncer(options);
    await announcer.catchUp();
  };
}
