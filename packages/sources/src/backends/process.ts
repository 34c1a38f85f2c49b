import { pidSchema, validIdentitySchema } from "@lifesign/internal/identity";
import type { Identity, Probe } from "@lifesign/probe";
import { type Unknown, unknown } from "../program.js";
import { absent, type Sighting, type SourceContext, type StopOptions, type Target } from "../source.js";

/** Start times come from ticks and a boot time in whole seconds, and a record may be stamped just before the fork. */
const START_SLACK_MS = 5000;

const PROOFS = {
  "no-such-process": "no longer exists",
  zombie: "has exited",
  "pid-reused": "has ended, and another process has its PID",
  rebooted: "ended when the machine restarted",
};

export const boundProcess = ({ bound }: Pick<Target, "bound">) => validIdentitySchema.safeParse(bound).data;

/** Checks work that lasts as long as one known process. `what` names that process. */
export function sightProcess(probe: Probe, process: Identity, what: string): Sighting {
  const liveness = probe.check(process);
  const subject = `${what} (PID ${process.pid})`;
  if (liveness.verdict === "unknown") return unknown(liveness.detail);
  if (liveness.verdict === "gone") return absent(`${subject} ${PROOFS[liveness.proof]}`);
  const detail = `${subject} is ${liveness.paused ? "suspended" : "alive"}`;
  return { verdict: "present", state: liveness.paused ? "paused" : undefined, detail, process, bound: process };
}

/** Checks a PID that has no identity yet. A process that started after `recordedAt` has reused the PID. */
export function sightPid(probe: Probe, pid: unknown, recordedAt: number | undefined, what: string): Sighting {
  const valid = pidSchema.safeParse(pid).data;
  if (valid === undefined) return unknown(`no PID is recorded for ${what}`);
  const found = probe.identify(valid);
  if (found.verdict === "unknown") return unknown(found.detail);
  if (found.verdict === "gone") return { ...absent(`${what} (PID ${valid}) ${PROOFS[found.proof]}`), began: true };
  const { startedAt, command, cwd } = probe.describe(found.identity) ?? {};
  // Not `absent`: a clock that was set forward makes the right process look just as young.
  if (startedAt && recordedAt !== undefined && startedAt > recordedAt + START_SLACK_MS) {
    return unknown(`PID ${valid} was recorded for ${what} before the process that now has it began`);
  }
  const facts = { startedAt: startedAt ?? undefined, command: command ?? undefined, cwd: cwd ?? undefined };
  return { ...sightProcess(probe, found.identity, what), ...facts };
}

/** Ends a multiplexer that serves one session: its programs first, or it would hang up on them without any grace. */
export async function stopServer(server: Identity, context: SourceContext & StopOptions): Promise<Unknown | undefined> {
  const tree = context.probe.tree({ roots: [server] });
  if (tree.verdict === "unknown") return unknown(tree.detail);
  await context.endProcesses?.(tree.members.filter((it) => it.parentPid === server.pid).map((it) => it.identity));
  return stopProcess(server, context);
}

export async function stopProcess(process: Identity, context: SourceContext & StopOptions) {
  if (context.endProcesses) return void (await context.endProcesses([process]));
  const sent = context.probe.signal(process, "SIGTERM");
  if (sent.verdict === "denied") return unknown(`this user may not signal PID ${process.pid}`);
  return sent.verdict === "unknown" ? unknown(sent.detail) : undefined;
}

export const noKnownProcess = ({ name }: Target) => unknown(`no process is known for ${name}`);
