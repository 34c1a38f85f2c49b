import { activityText, statusText } from "@lifesign/format";
import type { Monitor, Session } from "@lifesign/monitor";
import { Batch } from "../batch.js";
import { command, jsonOption, projectOption, REF } from "../command.js";
import { UsageError } from "../exit.js";
import { projectNamed, withMonitor } from "../open.js";
import { printJson, tell } from "../output.js";
import { title } from "../present/status.js";
import { count } from "../present/text.js";

interface Flags {
  all?: boolean;
  project?: string;
  json?: boolean;
}

export const ack = () =>
  command("ack", "close a job's open failure, or mark its prompt or an agent's finished turn as seen", [
    "ack tests",
    "ack --all --project .",
  ])
    .argument("[ref...]", REF[1])
    .option("--all", "every open failure")
    .addOption(projectOption("with --all, only this project's; . is the current one"))
    .addOption(jsonOption())
    .action((refs: string[], flags: Flags) => {
      if ((refs.length === 0) === !flags.all)
        throw new UsageError("Name the sessions to acknowledge, or give --all alone.");
      if (flags.project && !flags.all) throw new UsageError("--project needs --all.");
      return withMonitor((monitor) => (flags.all ? ackAll(monitor, flags) : ackNamed(monitor, refs, flags)));
    });

function describe(session: Session): string {
  if (session.activity === "idle") return `${title(session)}: idle. ${session.reason}`;
  if (session.acknowledgedAt) return `${title(session)}: ${statusText(session)}, acknowledged.`;
  const standing = activityText(session, Date.now()) || statusText(session);
  return `${title(session)} has no open failure, and no finished turn to mark as seen: it is ${standing}.`;
}

async function ackNamed(monitor: Monitor, refs: string[], { json }: Flags): Promise<void> {
  const ackOne = async (ref: string) => {
    const session = await monitor.acknowledge(ref);
    if (!json) tell(describe(session));
    return session;
  };
  if (refs.length === 1) {
    const session = await ackOne(refs[0] ?? "");
    return json ? printJson(session) : undefined;
  }
  const batch = new Batch(ackOne);
  for (const ref of new Set(refs)) await batch.take(ref);
  process.exitCode = batch.exitCode();
  if (json) await printJson({ acknowledged: batch.done, failed: batch.failed });
}

async function ackAll(monitor: Monitor, { project, json }: Flags): Promise<void> {
  const acknowledged = await monitor.acknowledgeFailures({ project: projectNamed(project) });
  if (json) await printJson({ acknowledged, failed: [] });
  else tell(`Acknowledged ${count(acknowledged.length, "open failure")}.`);
}
