import type { Monitor, Session } from "@lifesign/monitor";
import { brief } from "./brief.js";
import { lastOutput } from "./page.js";
import { PATIENCE_MS, ToolError } from "./tool.js";

/** The reply for a job that has just started. With readiness checks, it waits for them as long as a client will. */
export async function replyOnceReady(
  monitor: Monitor,
  started: Session,
  { own, signal }: { own: boolean; signal: AbortSignal },
): Promise<object> {
  const now = async () => brief(await monitor.get(started.id), own);
  if (!monitor.hasReadinessChecks(started.id) || started.state === "queued") return { session: brief(started, own) };

  const impatient = new AbortController();
  const timer = setTimeout(() => impatient.abort(), PATIENCE_MS);
  try {
    const session = await monitor.awaitReady(started.id, { signal: AbortSignal.any([signal, impatient.signal]) });
    return { session: brief(session, own) };
  } catch (error) {
    if (impatient.signal.aborted)
      return { session: await now(), note: 'It is not ready yet. Call wait with for: "ready".' };
    if (!(error instanceof Error && "code" in error && error.code === "NOT_READY")) throw error;
    const output = await lastOutput(monitor.log(started.id), 4_096);
    throw new ToolError(error.code, error.message, { session: await now(), output });
  } finally {
    clearTimeout(timer);
  }
}
