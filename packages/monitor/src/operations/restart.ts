import { existsSync } from "node:fs";
import type { StartOptions } from "@lifesign/supervisor";
import { amend } from "../amend.js";
import { assessOne } from "../assess.js";
import type { Context } from "../context.js";
import { detail } from "../details.js";
import { MonitorError } from "../errors.js";
import { refuseOnNomad } from "../nomad/placement.js";
import { attemptsFrom } from "../policies/chain.js";
import { needsDaemon } from "../policies/policy.js";
import { recipeOf } from "../policies/retry.js";
import { assessRef } from "../resolve.js";
import type { Session } from "../session.js";
import { awaitReady } from "./ready.js";
import { start } from "./start.js";
import { stop, unconfirmed } from "./stop.js";

export interface RestartOptions {
  graceMs?: number;
  /** Replaces the recorded environment, whole. */
  env?: StartOptions["env"];
  /** If the job has readiness checks, waits for them as `awaitReady` does. */
  awaitReady?: boolean;
}

/** Stops a job if it lives, then starts it again as a new session. Each run keeps its own result and log. */
export async function restart(
  context: Context,
  ref: string,
  { graceMs, env, awaitReady: waits }: RestartOptions,
): Promise<Session> {
  const { record: named } = await assessRef(context, ref);
  refuseOnNomad(named, "restarted: its environment is not kept. Run it again");
  if (named.kind !== "job")
    throw new MonitorError("NOT_APPLICABLE", `Session ${named.id} is not a job, so it cannot be restarted.`);
  const record = attemptsFrom(context, named).at(-1) ?? named;
  // Read first: a job whose recipe or folder is lost is better left running.
  const options = recipeOf(context, record, { count: 0 }, env);
  if (record.ending === null && !existsSync(options.cwd))
    throw new MonitorError("NOT_APPLICABLE", `Job ${record.id} was left as it is: its folder ${options.cwd} is gone.`);
  const stopWithOwner = detail(record, "stopWithOwner") !== undefined;
  if (needsDaemon({ ...detail(record, "policy"), stopWithOwner })) await context.ensureDaemon?.();

  const stopped = await stop(context, record.id, { graceMs });
  if (stopped.verdict !== "stopped") throw unconfirmed(stopped, "so it was not started again");
  const { id } = stopped.session;
  await assessOne(context, id, { mustSave: true });
  const earlier = detail(record, "restartedAs");
  if (earlier && context.store.sessions.get(earlier)) await assessOne(context, earlier);

  const alongside = (restartedAs: string) =>
    amend(context, id, (current) => {
      const rival = context.store.sessions.get(detail(current, "restartedAs") ?? "");
      if (rival && !rival.ending) {
        throw new MonitorError(
          "ALREADY_RESTARTED",
          `Job ${id} has already been restarted as ${rival.id}, which has not ended.`,
        );
      }
      return { details: { restartedAs } };
    });
  const session = await start(context, options, { alongside });
  return waits && detail(record, "policy")?.ready ? awaitReady(context, session.id, {}) : session;
}
