import type { Announcer, Monitor } from "@lifesign/monitor";
import type { WriteLog } from "./daemon-log.js";

/**
 * Sends notifications. The outbox is opened before the daemon serves, so that even one that is
 * killed at once has marked where old history ends. If it cannot be opened, `catchUp` throws, and tries again the next time.
 */
export async function openNotifications(
  monitor: Monitor,
  writeLog: WriteLog,
): Promise<Pick<Announcer, "catchUp" | "problems">> {
  const options = { since: Date.now(), onProblem: writeLog };
  const [first] = await Promise.allSettled([monitor.openAnnouncer(options)]);
  let announcer: Announcer | undefined = first.status === "fulfilled" ? first.value : undefined;
  return {
    async catchUp() {
      announcer ??= await monitor.openAnnouncer(options);
      await announcer.catchUp();
    },
    get problems() {
      return announcer?.problems ?? [];
    },
  };
}
