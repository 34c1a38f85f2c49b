import type { Plan } from "@lifesign/reconcile";
import type { SessionRecord } from "@lifesign/store";
import { type StartOptions, SupervisorError } from "@lifesign/supervisor";
import type { Context } from "../context.js";
import { detail } from "../details.js";
import { MonitorError } from "../errors.js";
import { hasPending, putOff, readPending } from "./pending.js";

/** The first run from this one on that succeeded, or else the latest. */
function runThatCounts({ store }: Context, first: string): string {
  for (let id = first; ; ) {
    const record = store.sessions.get(id);
    const next = record && record.ending?.outcome !== "succeeded" && detail(record, "restartedAs");
    if (!next) return id;
    id = next;
  }
}

/** How to start a job again, as `count` restarts into a row of them. Only one that never got its turn waits again. */
export function recipeOf(
  context: Context,
  record: SessionRecord,
  next: { count: number; notBefore?: number },
  env?: StartOptions["env"],
) {
  const { id } = record;
  const { supervisor } = context;
  const started = record.startedAt !== null || !hasPending(context, id);
  const before = started ? { ...supervisor.get(id), env: env ?? supervisor.environment(id) } : readPending(context, id);
  const { name, project, owner, command, cwd, timeoutMs, graceMs, maxLogBytes, keepChildren } = before;
  const { after, restart, ...rest } = detail(record, "policy") ?? {};
  const policy = {
    ...rest,
    after: record.keeper ? undefined : after?.map((id) => runThatCounts(context, id)),
    restart: restart && { ...restart, count: next.count },
    notBefore: next.notBefore,
  };
  return {
    ...{ name, project, owner, command, cwd, timeoutMs, graceMs, maxLogBytes, keepChildren, env: env ?? before.env },
    labels: { ...before.labels, restartOf: id, policy: JSON.stringify(policy) },
  };
}

/**
 * Queues the next attempt of a job whose end has just been stored. It is called in that same transaction, by
 * whichever process saw the end, so no crash can double or drop an attempt. Gives both records.
 */
export function queueRetry(
  context: Context,
  ended: SessionRecord,
  next: NonNullable<Plan["restart"]>,
): SessionRecord[] {
  const { sessions } = context.store;
  try {
    const retry = sessions.create(putOff(context, context.supervisor.prepare(recipeOf(context, ended, next))));
    return [
      sessions.update(ended.id, ended.revision, { details: { restartedAs: retry.id, retried: true } }) ?? ended,
      retry,
    ];
  } catch (error) {
    if (!(error instanceof SupervisorError || error instanceof MonitorError)) throw error;
    return [
      sessions.update(ended.id, ended.revision, {
        details: { gaveUp: `it cannot be restarted (${error.message.replace(/\.$/, "")})` },
      }) ?? ended,
    ];
  }
}
