import { constants } from "node:os";
import type { Identity } from "@lifesign/probe";
import { MonitorError, refuseIf } from "../core/errors.js";
import type { Assessment } from "../core/judge.js";
import type { Parts, ResolveParts } from "../core/parts.js";
import { membersToSignal } from "../core/processes.js";
import { assessRef } from "../core/resolve.js";

export interface SignalReport {
  id: string;
  signal: NodeJS.Signals;
  /** The processes that got it. */
  pids: number[];
  /** Those that this user may not signal. */
  denied: number[];
  /** For a job on Nomad, which has no PIDs: the node that sent it to the main process. */
  node?: string;
}

/** Takes TERM, sigterm, SIGTERM or 15. */
function signalNamed(given: string | number): NodeJS.Signals {
  const text = String(given).toUpperCase();
  const match = Object.entries(constants.signals).find(([name, number]) =>
    [name, name.slice(3), `${number}`].includes(text),
  );
  if (!match)
    throw new MonitorError("INVALID_OPTION", `"${given}" is not a signal. Give a name such as HUP, INT or USR1.`);
  return match[0] as NodeJS.Signals;
}

function recipientsOf({ record, backend }: Assessment, wholeTree: boolean, signal: NodeJS.Signals): Identity[] {
  const special = backend.recipients?.(record, wholeTree, signal);
  if (special) return special;
  if (wholeTree) return membersToSignal(backend.processes(record)).map(({ identity }) => identity);
  return record.process ? [record.process] : [];
}

export async function sendSignal(
  parts: ResolveParts & Parts<"requireWritable">,
  ref: string,
  given: string | number,
  wholeTree: boolean,
): Promise<SignalReport> {
  parts.requireWritable("signal a session");
  if (process.platform === "win32")
    throw new MonitorError(
      "NOT_APPLICABLE",
      "Windows has no signals. Stop the session, or type Ctrl-C into its terminal.",
    );
  const name = signalNamed(given);
  const assessment = await assessRef(parts, ref);
  const { record, backend } = assessment;
  const { id } = record;
  if (record.ending) throw new MonitorError("NOT_RUNNING", `Session ${id} has ended, so no signal was sent.`);
  refuseIf(backend.refusal(record, "signal"));
  const node = await backend.signalRemotely?.(record, name, wholeTree);
  if (node !== undefined) return { id, signal: name, pids: [], denied: [], node };

  const identities = recipientsOf(assessment, wholeTree, name);
  // Noted before it is sent, or a reader could see the death first and say that lifesign did not cause it.
  const withdrawNote = backend.noteSignal?.(record, name);
  const answers = identities.map((identity) => ({ pid: identity.pid, ...parts.probe.signal(identity, name) }));
  const pidsThat = (verdict: string) => answers.filter((answer) => answer.verdict === verdict).map(({ pid }) => pid);
  const report = { id, signal: name, pids: pidsThat("sent"), denied: pidsThat("denied") };
  if (report.pids.length > 0) return report;

  withdrawNote?.();
  if (report.denied.length > 0)
    throw new MonitorError("NOT_PERMITTED", `This user may not signal PID ${report.denied.join(", ")}.`);
  const doubt = answers.find((answer) => answer.verdict === "unknown");
  if (doubt) throw new MonitorError("CANNOT_TELL", `No signal was sent: ${doubt.detail}.`);
  throw new MonitorError("NOT_RUNNING", `The main process of session ${id} is not running, so no signal was sent.`);
}
