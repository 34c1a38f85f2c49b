import { constants } from "node:os";
import type { Identity, ProcessEntry } from "@lifesign/probe";
import type { SessionRecord } from "@lifesign/store";
import { isIndependent } from "@lifesign/supervisor";
import type { Context } from "../context.js";
import { MonitorError } from "../errors.js";
import { marksOf, setMark } from "../job-marks.js";
import { handleOf } from "../job-records.js";
import { refuseOnNomad } from "../nomad/placement.js";
import { assessRef } from "../resolve.js";
import { refuseMirrored, watchOf } from "../sources/watch.js";
import { refuseSharedServer } from "./stop.js";

export interface SignalReport {
  id: string;
  signal: NodeJS.Signals;
  /** The processes that got it. */
  pids: number[];
  /** Those that this user may not signal. */
  denied: number[];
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

/** Each process of a session. The caller is none of them, nor is a keeper or the daemon. */
export function membersOf(context: Context, record: SessionRecord): ProcessEntry[] {
  const handle = handleOf(record);
  const exclude = ({ identity }: ProcessEntry) =>
    identity.pid !== record.process?.pid && isIndependent(context.probe, identity);
  const tree = handle
    ? context.supervisor.processes(handle)
    : context.probe.tree({ roots: record.process ? [record.process] : [], exclude });
  if (tree.verdict === "unknown") throw new MonitorError("CANNOT_TELL", `No signal was sent: ${tree.detail}.`);
  return tree.members.filter(({ identity }) => identity.pid !== process.pid);
}

/** The process of a screen or Zellij session is its server, which a signal that is meant for the work would end. */
function recipientsOf(context: Context, record: SessionRecord, tree: boolean): Identity[] {
  const { process: main } = record;
  const name = main && watchOf(record)?.target && context.probe.describe(main)?.name;
  const server = name && /^(screen|zellij)/i.test(name) ? main.pid : undefined;
  if (!tree && server === undefined) return main ? [main] : [];
  return membersOf(context, record)
    .filter(({ identity, parentPid }) => (tree ? identity.pid !== server : parentPid === server))
    .map(({ identity }) => identity);
}

export async function signal(
  context: Context,
  ref: string,
  given: string | number,
  tree: boolean,
): Promise<SignalReport> {
  context.requireWritable("signal a session");
  const name = signalNamed(given);
  const { record } = await assessRef(context, ref);
  const { id } = record;
  if (record.ending) throw new MonitorError("NOT_RUNNING", `Session ${id} has ended, so no signal was sent.`);

  refuseOnNomad(record, "signalled. `stop` ends it, and `nomad alloc signal` sends other signals");
  refuseMirrored(record);
  refuseSharedServer(record);
  const identities = recipientsOf(context, record, tree);
  // Noted before it is sent, or a reader could see the death first and blame a stranger.
  const sentBefore = record.keeper !== null && marksOf(context, id).has(name);
  if (record.keeper) setMark(context, id, name);
  const answers = identities.map((identity) => ({ pid: identity.pid, ...context.probe.signal(identity, name) }));
  const pidsThat = (verdict: string) => answers.filter((answer) => answer.verdict === verdict).map(({ pid }) => pid);
  const report = { id, signal: name, pids: pidsThat("sent"), denied: pidsThat("denied") };
  if (report.pids.length > 0) return report;

  if (record.keeper && !sentBefore) setMark(context, id, name, false);
  if (report.denied.length > 0)
    throw new MonitorError("NOT_PERMITTED", `This user may not signal PID ${report.denied.join(", ")}.`);
  const doubt = answers.find((answer) => answer.verdict === "unknown");
  if (doubt) throw new MonitorError("CANNOT_TELL", `No signal was sent: ${doubt.detail}.`);
  throw new MonitorError("NOT_RUNNING", `The main process of session ${id} is not running, so no signal was sent.`);
}
