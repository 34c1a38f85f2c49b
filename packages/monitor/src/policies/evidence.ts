import { join } from "node:path";
import type { Evidence, QueueEvidence } from "@lifesign/reconcile";
import { isLocked, type SessionRecord } from "@lifesign/store";
import { isConfigError } from "../config/load.js";
import type { Context } from "../context.js";
import { detail } from "../details.js";
import { marksOf, STOP_ASKED } from "../job-marks.js";
import { awaitsStart } from "./chain.js";
import { type QueueSettings, readQueues } from "./queues.js";

export const policyLockPath = ({ home }: Context) => join(home, "policies.lock");

/** Whether any process is applying the policies. The kernel frees its lock when it dies. */
export function isAttended(context: Context): boolean {
  return context.policyLock !== undefined || isLocked(policyLockPath(context));
}

/** Makes the evidence that policies add, for sessions that are judged oldest first. */
export class PolicyEvidence {
  readonly #known: Map<string, { record: SessionRecord; willRestart?: boolean }>;
  #attended: boolean | undefined;
  #queues: Map<string, QueueSettings> | "unreadable" | undefined;

  constructor(
    private readonly context: Context,
    awaited: Iterable<SessionRecord>,
  ) {
    this.#known = new Map([...awaited].map((record) => [record.id, { record }]));
  }

  /** What was just found of one session counts for those that wait on it, even if it cannot be stored. */
  learn(record: SessionRecord, willRestart: boolean): void {
    this.#known.set(record.id, { record, willRestart });
  }

  of(record: SessionRecord): Pick<Evidence, "queue" | "restart"> {
    const policy = record.ending ? undefined : detail(record, "policy");
    if (!policy) return {};
    const { queue: name = null, after = [], notBefore = null } = policy;
    const calledOff = policy.restart && record.keeper && marksOf(this.context, record.id).has(STOP_ASKED);
    const restart = calledOff ? undefined : policy.restart;
    if (!awaitsStart(record)) return detail(record, "restartedAs") || detail(record, "settled") ? {} : { restart };
    this.#attended ??= isAttended(this.context);
    const queue: QueueEvidence = {
      ...{ name, notBefore, attended: this.#attended, paused: name !== null && this.#isPaused(name) },
      after: after.map((id) => ({ id, outcome: this.#outcomeOf(id) })),
      setback: detail(record, "setback"),
      restart: restart?.count ? restart : undefined,
    };
    return { queue, restart };
  }

  /** A failure that is being retried is not yet the outcome. */
  #outcomeOf(first: string): QueueEvidence["after"][number]["outcome"] {
    for (let id = first; ; ) {
      const known = this.#known.get(id);
      if (!known) return "removed";
      const outcome = known.record.ending?.outcome ?? null;
      if (outcome === "succeeded") return outcome;
      if (!detail(known.record, "retried")) return known.willRestart ? null : outcome;
      id = detail(known.record, "restartedAs") ?? "";
    }
  }

  #isPaused(name: string): QueueEvidence["paused"] {
    try {
      this.#queues ??= readQueues(this.context);
    } catch (error) {
      // Listing goes on. Starting does not, and reports the file.
      if (!isConfigError(error)) throw error;
      this.#queues = "unreadable";
    }
    return this.#queues === "unreadable" ? "unknown" : (this.#queues.get(name)?.paused ?? false);
  }
}
