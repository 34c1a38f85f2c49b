// Reads what services need after a reboot, and carries out that part of the plan. A service is a job that `up` started:
// its tags name it and what it needs, and its key ends with its name.
import type { NeededService, PolicyPlan } from "@lifesign/reconcile";
import type { SessionRecord } from "@lifesign/store";
import { hasBeenReady, healthChecker } from "../backends/job/health.js";
import { queueNextAttempt } from "../backends/job/next-attempt.js";
import { assess } from "../core/assess.js";
import { attemptDetails, attemptOf } from "../core/attempts.js";
import { detailIfReadable } from "../core/details.js";
import type { AssessParts, Parts } from "../core/parts.js";
import { hasHealthCheck } from "../core/policy.js";
import { updateIfWritable, updateSession } from "../core/update-session.js";

/** As in `up`, a service without a readiness check counts as up once it has run this long. */
const FIRST_MOMENTS_MS = 500;

function ranBeforeReboot({ probe }: Parts<"probe">, record: SessionRecord | undefined): boolean {
  const keeper = record?.keeper && probe.check(record.keeper);
  return keeper?.verdict === "gone" && keeper.proof === "rebooted";
}

async function readNeed(
  parts: AssessParts & Parts<"supervisor" | "until">,
  name: string,
  key: string,
): Promise<NeededService[]> {
  // If the assessment queues a next attempt, that comes last.
  const seen = (await assess(parts, parts.store.sessions.list({ key, limit: 1 }), { mustSave: true })).at(-1);
  if (!seen) return [];
  const { record } = seen;
  const { id, ending, startedAt } = record;
  const { ready } = detailIfReadable(record, "policy") ?? {};
  if (ending) {
    const { next, gaveUp } = attemptOf(record);
    const mayComeBack = next.type === "none" && gaveUp === null && ranBeforeReboot(parts, record);
    return [{ id, name, phase: "ended", outcome: ending.outcome, hasReadinessCheck: Boolean(ready), mayComeBack }];
  }
  if (seen.verdict.state === "queued") return [{ id, name, phase: "waiting" }];
  let isReady = hasBeenReady(record);
  // Health checks are repeated anyway, but a line of the log is looked for only while someone waits for it.
  if (ready && !isReady && !hasHealthCheck(ready))
    isReady = (await healthChecker(parts)(seen, parts.until())).verdict === "passed";
  const readyBy = (startedAt ?? record.createdAt) + (ready?.timeoutMs ?? FIRST_MOMENTS_MS);
  return [{ id, name, phase: "begun", isReady, readyBy }];
}

/** What a queued job needs. Undefined unless it is a service whose last attempt ran before the machine started. */
export async function needsAfterReboot(
  parts: AssessParts & Parts<"supervisor" | "until">,
  record: SessionRecord,
): Promise<NeededService[] | undefined> {
  const tags: Record<string, string> = detailIfReadable(record, "policy")?.tags ?? {};
  const { service, needs } = tags;
  if (!service || !record.key?.endsWith(`:${service}`)) return undefined;
  if (!ranBeforeReboot(parts, parts.store.sessions.get(attemptOf(record).previous ?? ""))) return undefined;
  const projectKey = record.key.slice(0, -service.length);
  const needed: NeededService[] = [];
  for (const name of needs?.split(",") ?? []) needed.push(...(await readNeed(parts, name, projectKey + name)));
  return needed;
}

function revive(parts: Parts<"home" | "supervisor" | "store">, id: string): void {
  const { sessions } = parts.store;
  parts.store.transaction(() => {
    const ended = sessions.get(id);
    // `up` or `restart` may have been quicker.
    if (!ended?.key || sessions.list({ key: ended.key, live: true }).length > 0) return;
    const [rival] = ended.name ? sessions.list({ name: ended.name, live: true }) : [];
    if (rival)
      updateSession(parts, id, () => ({ details: attemptDetails({ gaveUp: `${rival.id} has taken its name` }) }));
    else queueNextAttempt(parts, ended, { count: 0, notBefore: Date.now() });
  });
}

/** Queues the services that come back, and notes in each waiting one what it waits for. */
export function applyAfterReboot(
  parts: Parts<"home" | "supervisor" | "store">,
  plan: PolicyPlan,
  records: ReadonlyMap<string, SessionRecord>,
): void {
  const held = new Map(plan.hold?.map(({ id, need }) => [id, need]));
  for (const [id, record] of records) {
    if (detailIfReadable(record, "heldFor") !== held.get(id))
      updateIfWritable(parts, id, () => ({ details: { heldFor: held.get(id) ?? null } }));
  }
  for (const id of plan.revive ?? []) revive(parts, id);
}
