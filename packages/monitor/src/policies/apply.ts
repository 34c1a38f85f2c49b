import { LogError } from "@lifesign/logs";
import { type SessionRecord, takeLock } from "@lifesign/store";
import { assess } from "../assess.js";
import type { Context } from "../context.js";
import { detail } from "../details.js";
import { MonitorError } from "../errors.js";
import { awaitsStart } from "./chain.js";
import { policyLockPath } from "./evidence.js";
import { CHECK_EVERY_MS, healthChecker } from "./health.js";
import { limitMemory } from "./memory.js";
import { hasHealthCheck } from "./policy.js";
import { startDue } from "./schedule.js";

const MEMORY_EVERY_MS = 1_000;
/** Changes are announced, so this is only a backstop. */
const IDLE_MS = { queued: 30_000, nothingQueued: 600_000 };

/** Work that repeats for one job, in the background, so that a slow check holds up neither a start nor another job. */
interface Round {
  dueAt: number;
  underWay: boolean;
  run(record: SessionRecord): Promise<unknown>;
}

/** Makes the function that applies the policies once, and says how soon to call it again if nothing changes. */
export function policyRunner(context: Context): () => Promise<{ againInMs: number }> {
  let rounds = new Map<string, Round>();
  let failure: unknown;
  let previous: Promise<unknown> = Promise.resolve();

  function checkHealth(): Round["run"] {
    const check = healthChecker(context);
    return async (record) => {
      const [seen] = await assess(context, [record]);
      if (seen && ["running", "paused"].includes(seen.verdict.state)) await check(seen, context.until());
    };
  }

  /** Gives the time until the next is due. */
  function beginRounds(live: SessionRecord[]): number {
    const kept = new Map<string, Round>();
    let soonest = IDLE_MS[live.some(awaitsStart) ? "queued" : "nothingQueued"];
    const keep = (record: SessionRecord, kind: string, everyMs: number, make: () => Round["run"]) => {
      const round = rounds.get(`${kind} ${record.id}`) ?? { dueAt: 0, underWay: false, run: make() };
      kept.set(`${kind} ${record.id}`, round);
      if (!round.underWay && performance.now() >= round.dueAt) {
        Object.assign(round, { underWay: true, dueAt: performance.now() + everyMs });
        const note = (error: unknown) => {
          if (!(error instanceof LogError)) failure = error;
        };
        void round
          .run(record)
          .catch(note)
          .finally(() => Object.assign(round, { underWay: false }));
      }
      soonest = Math.min(soonest, Math.max(round.dueAt - performance.now(), CHECK_EVERY_MS.starting / 2));
    };
    for (const record of live.filter(({ startedAt }) => startedAt !== null)) {
      const { ready, maxMemoryBytes } = detail(record, "policy") ?? {};
      const fresh = !detail(record, "readyAt") && Date.now() - (record.startedAt ?? 0) < (ready?.timeoutMs ?? 0);
      if (hasHealthCheck(ready)) keep(record, "health", CHECK_EVERY_MS[fresh ? "starting" : "ready"], checkHealth);
      if (maxMemoryBytes) keep(record, "memory", MEMORY_EVERY_MS, () => (record) => limitMemory(context, record));
    }
    rounds = kept;
    return soonest;
  }

  async function applyOnce(): Promise<{ againInMs: number }> {
    context.requireWritable("apply policies");
    context.until().throwIfAborted();
    if (!context.policyLock?.isCurrent()) {
      context.policyLock?.release();
      context.policyLock = takeLock(policyLockPath(context));
    }
    if (!context.policyLock)
      throw new MonitorError("NOT_PERMITTED", `Another process applies the policies of ${context.home}.`);
    const live = context.store.sessions.list({ kind: "job", live: true });
    const roundInMs = beginRounds(live);
    const startInMs = (await startDue(context, live)) - Date.now();
    const thrown = failure;
    failure = undefined;
    if (thrown) throw thrown;
    return { againInMs: Math.max(0, Math.ceil(Math.min(roundInMs, startInMs))) };
  }

  return () => {
    const result = previous.then(applyOnce, applyOnce);
    previous = result;
    return result;
  };
}
