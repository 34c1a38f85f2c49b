import { describeUnconfirmed, type Monitor, type StopReport } from "@lifesign/monitor";
import { Batch } from "../batch.js";
import { command, graceOption, jsonOption, ownerOption, projectOption, REF } from "../command.js";
import { EXIT, UsageError } from "../exit.js";
import { projectHint, projectNamed, withMonitor } from "../open.js";
import { printJson, tell } from "../output.js";
import { summary } from "../present/status.js";

interface Flags {
  all?: boolean;
  project?: string;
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
  ])
    .argument("[ref...]", REF[1])
    .option("--all", "every job that has not ended, but no agent or tracked session")
    .addOption(projectOption("with --all, only this project's; . is the current one"))
    .addOption(graceOption("the job's own"))
    .addOption(ownerOption("refuse unless it has this owner; with --all, only this owner's"))
    .addOption(jsonOption())
    .action((refs: string[], flags: Flags) => {
      const [ref, ...more] = refs;
      if ((ref === undefined) === !flags.all) throw new UsageError("Name the sessions to stop, or give --all alone.");
      if (flags.project && !flags.all) throw new UsageError("--project needs --all.");
      return withMonitor(async (monitor) => {
        if (ref === undefined || more.length > 0) return stopSeveral(monitor, refs, flags);
        const report = await stopOne(monitor, ref, flags);
        process.exitCode = EXIT_CODES[report.verdict];
        if (flags.json) await printJson(report);
      });
    });

async function stopOne(monitor: Monitor, ref: string, { grace, owner, json }: Flags): Promise<StopReport> {
  const report = await monitor.stop(ref, { graceMs: grace, owner });
  if (!json) tell(...report.warnings);
  if (report.verdict !== "stopped") tell(`${describeUnconfirmed(report)}.`);
  else if (!json) tell(summary(report.session));
  return report;
}

async function stopSeveral(monitor: Monitor, refs: string[], flags: Flags): Promise<void> {
  const batch = new Batch((ref) => stopOne(monitor, ref, flags));
  const rest = new Set(refs);
  if (flags.all) {
    const project = projectNamed(flags.project);
    const { sessions } = await monitor.list({
      kind: "job",
      states: ["queued", "starting", "running", "paused", "stopping", "unknown"],
      project,
      owner: flags.owner,
    });
    if (sessions.length === 0 && !flags.json) tell(`There is no job to stop.${projectHint(project)}`);
    // Queued jobs go first, or each stop would give one of them its turn.
    for (const { id, state } of sessions) {
      if (state === "queued") await batch.take(id);
      else rest.add(id);
    }
  }
  await Promise.all([...rest].map((ref) => batch.take(ref)));
  process.exitCode = batch.exitCode(batch.done.map(({ verdict }) => EXIT_CODES[verdict]));
  if (flags.json) await printJson({ stops: batch.done, failed: batch.failed });
}
