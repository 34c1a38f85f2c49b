import { describeUnconfirmed, type Monitor, type StopAllReport, type StopReport } from "@lifesign/monitor";
import { Batch } from "../batch.js";
import { command, graceOption, jsonOption, ownerOption, projectOption, queueOption, REF } from "../command.js";
import { EXIT, exitCodeOfError, gravestExitCode, UsageError } from "../exit.js";
import { projectHint, projectNamed, withMonitor } from "../open.js";
import { printJson, tell } from "../output.js";
import { summary } from "../present/status.js";
import { count } from "../present/text.js";
import { withInstanceNames } from "../project/instances.js";

interface Flags {
  all?: boolean;
  project?: string;
  queue?: string;
  grace?: number;
  owner?: string;
  json?: boolean;
}

const EXIT_CODES = { stopped: EXIT.done, survived: EXIT.failed, unknown: EXIT.cannotTell };

export const stop = () =>
  command("stop", "stop a session's whole tree, and confirm that it is gone", [
    "stop web",
    "stop web worker --grace 30s",
    "stop --all --project .",
    "stop --queue builds",
  ])
    .argument("[ref...]", REF[1])
    .option("--all", "every job that has not ended, but no agent or tracked session")
    .addOption(queueOption("every job of this queue that has not ended"))
    .addOption(projectOption("with --all or --queue, only this project's; . is the current one"))
    .addOption(graceOption("the job's own"))
    .addOption(ownerOption("refuse unless it has this owner; with --all, only this owner's"))
    .addOption(jsonOption())
    .action((refs: string[], flags: Flags) => {
      const [ref] = refs;
      if ((ref === undefined) === !(flags.all || flags.queue))
        throw new UsageError("Name the sessions to stop, or give --all alone. --queue stops a whole queue.");
      if (flags.project && ref !== undefined) throw new UsageError("--project needs --all or --queue.");
      return withMonitor(async (monitor) => {
        const names = await withInstanceNames(monitor, refs);
        if (ref === undefined || names.length > 1 || names[0] !== ref) return stopSeveral(monitor, names, flags);
        const report = await stopOne(monitor, ref, flags);
        process.exitCode = EXIT_CODES[report.verdict];
        if (flags.json) await printJson(report);
      });
    });

function tellOf(report: StopReport, { json }: Flags): void {
  if (!json) tell(...report.warnings);
  if (report.verdict !== "stopped") tell(`${describeUnconfirmed(report)}.`);
  else if (!json) {
    const { leftoversStopped: stopped } = report;
    const leftovers = stopped ? ` Stopped ${stopped} process${stopped > 1 ? "es" : ""} that it had left running.` : "";
    tell(summary(report.session) + leftovers);
  }
}

async function stopOne(monitor: Monitor, ref: string, flags: Flags): Promise<StopReport> {
  const report = await monitor.stop(ref, { graceMs: flags.grace, owner: flags.owner });
  tellOf(report, flags);
  return report;
}

async function stopNamed(monitor: Monitor, refs: string[], flags: Flags): Promise<StopAllReport> {
  const batch = new Batch((ref) => stopOne(monitor, ref, flags));
  await Promise.all([...new Set(refs)].map((ref) => batch.take(ref)));
  return { stops: batch.done, failed: batch.failed };
}

async function stopAll(monitor: Monitor, flags: Flags): Promise<StopAllReport> {
  const project = projectNamed(flags.project);
  // A queue may hold thousands, so those that never started get one line together.
  const isCalledOff = ({ verdict, session }: StopReport) =>
    flags.queue !== undefined && verdict === "stopped" && session.startedAt === null;
  const report = await monitor.stopAll(
    { project, owner: flags.owner, queue: flags.queue },
    {
      graceMs: flags.grace,
      onResult(result) {
        if (!("verdict" in result)) tell(result.message);
        else if (!isCalledOff(result)) tellOf(result, flags);
      },
    },
  );
  const calledOff = report.stops.filter(isCalledOff).length;
  if (calledOff > 0 && !flags.json) tell(`Called off ${count(calledOff, "job")} that had not started.`);
  if (report.stops.length + report.failed.length === 0 && !flags.json)
    tell(`There is no job to stop${flags.queue ? ` in the queue "${flags.queue}"` : ""}.${projectHint(project)}`);
  return report;
}

async function stopSeveral(monitor: Monitor, refs: string[], flags: Flags): Promise<void> {
  const report = await (refs.length === 0 ? stopAll(monitor, flags) : stopNamed(monitor, refs, flags));
  const codes = report.stops.map(({ verdict }) => EXIT_CODES[verdict]);
  process.exitCode = gravestExitCode([...codes, ...report.failed.map(({ code }) => exitCodeOfError(code))]);
  if (flags.json) await printJson(report);
}
