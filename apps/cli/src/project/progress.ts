import { formatDuration } from "@lifesign/format";
import type { Progress, Result } from "@lifesign/project";
import { tell } from "../output.js";
import { addressText } from "../present/status.js";

const REMINDER_MS = 5_000;

function resultText({ action, status, reason, session }: Result, took: string): string {
  if (status === "skipped")
    return `${action === "restart" ? "stopped, and not started again" : "not started"}, since ${reason}`;
  if (status === "failed" || status === "stopped") return status;
  if (status === "scheduled" && action !== "keep") return `scheduled for ${session?.schedule?.dueAt} (${session?.id})`;
  const address = session && addressText(session) ? ` at ${addressText(session)}` : "";
  return action === "keep" ? `unchanged, ${status}${address}` : `${status}${address} after ${took} (${session?.id})`;
}

/** Tells each step on standard error, and now and then what is still being waited for. */
export async function withProgress<T>(work: (onProgress: (progress: Progress) => void) => Promise<T>): Promise<T> {
  const pending = new Map<string, { since: number; what: string }>();
  const took = (since = performance.now()) => formatDuration(performance.now() - since);
  const reminder = setInterval(() => {
    const waits = [...pending].map(([service, { since, what }]) => `${service} to ${what} (${took(since)})`);
    if (waits.length > 0) tell(`Waiting for ${waits.join(", ")}.`);
  }, REMINDER_MS);

  function onProgress(progress: Progress): void {
    const { service, action, reason } = progress.change;
    const since = pending.get(service)?.since ?? performance.now();
    if (progress.type === "finished") {
      pending.delete(service);
      const { session } = progress.result;
      const alias = session?.name && session.name !== service ? ` Its session is named ${session.name}.` : "";
      tell(`${service}: ${resultText(progress.result, took(since))}.${alias}`);
    } else if (progress.type === "waiting") {
      pending.set(service, { since, what: progress.until === "ready" ? "be ready" : "finish" });
    } else if (progress.type === "stopped") {
      pending.delete(service);
    } else {
      const stopping = progress.type === "stopping";
      pending.set(service, { since: performance.now(), what: stopping ? "stop" : "start" });
      tell(`${service}: ${progress.type}${stopping || action === "start" ? `, since ${reason}` : ""}.`);
    }
  }

  try {
    return await work(onProgress);
  } finally {
    clearInterval(reminder);
  }
}
