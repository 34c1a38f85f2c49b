import { type Monitor, MonitorError, type RestartReport, type Session } from "@lifesign/monitor";
import { changeSinceStart, findInstances } from "@lifesign/project";
import { Batch } from "../batch.js";
import { command, graceOption, jsonOption, projectOption, queueOption, REF } from "../command.js";
import { exitCodeOfError, gravestExitCode, UsageError } from "../exit.js";
import { projectHint, projectNamed, withMonitor } from "../open.js";
import { printJson, printLines, tell } from "../output.js";
import { count } from "../present/text.js";
import { restartInstances, withInstanceNames } from "../project/instances.js";
import { announce } from "./run.js";

interface Flags {
  failed?: boolean;
  queue?: string;
  project?: string;
  grace?: number;
  updateEnv?: boolean;
  json?: boolean;
}

/** Said first, because the restart may well fail for the very reason that the file was changed. */
async function warnOfChangedFile(monitor: Monitor, ref: string): Promise<void> {
  const session = await monitor.get(ref, { toChange: true });
  const change = await changeSinceStart(monitor, session);
  if (!change) return;
  const { service, file } = session.tags ?? {};
  tell(`${service} restarts as it was first started, although ${change}. \`lifesign up\` applies ${file}.`);
}

export const restart = () =>
  command("restart", "stop a job if it runs, start it again as a new session, and print the new id", [
    "restart web worker",
    "restart web --update-env",
    "restart --failed --queue builds",
  ])
    .argument("[ref...]", REF[1])
    .option("--failed", "in place of refs: every open failure, once")
    .addOption(queueOption("with --failed, only this queue's"))
    .addOption(projectOption("with --failed, only this project's; . is the current one"))
    .addOption(graceOption("the job's own"))
    .option("--update-env", "use this shell's environment alone, without the recorded one or its --env values")
    .addOption(jsonOption())
    .action((refs: string[], flags: Flags) => {
      const [ref, ...more] = refs;
      if ((ref === undefined) === !flags.failed)
        throw new UsageError("Name the jobs to restart, or give --failed alone.");
      if ((flags.queue || flags.project) && !flags.failed) throw new UsageError("--queue and --project need --failed.");
      return withMonitor(async (monitor) => {
        if (ref !== undefined && more.length === 0) return restartAlone(monitor, ref, flags);
        const report = await (flags.failed ? restartFailures(monitor, flags) : restartNamed(monitor, refs, flags));
        process.exitCode = gravestExitCode(report.failed.map(({ code }) => exitCodeOfError(code)));
        await (flags.json ? printJson(report) : printLines(report.restarted.map(({ id }) => id)));
      });
    });

async function restartOne(monitor: Monitor, ref: string, { grace, updateEnv }: Flags): Promise<Session> {
  if (!updateEnv) await warnOfChangedFile(monitor, ref);
  return monitor.restart(ref, { graceMs: grace, env: updateEnv ? process.env : undefined, awaitReady: true });
}

async function restartAlone(monitor: Monitor, ref: string, flags: Flags): Promise<void> {
  const instances = await findInstances(monitor, ref);
  const [first] = instances;
  // The monitor refuses --update-env for any service.
  if (!first || flags.updateEnv)
    return announce(monitor, await restartOne(monitor, first?.id ?? ref, flags), { json: flags.json });
  await warnOfChangedFile(monitor, first.id);
  await restartInstances(monitor, instances, flags);
}

async function latestAttemptId(monitor: Monitor, ref: string): Promise<string> {
  let session = await monitor.get(ref, { toChange: true });
  for (let next = session.restartedAs; next !== null; next = session.restartedAs) {
    try {
      session = await monitor.get(next);
    } catch (error) {
      // The latest attempt has been removed.
      if (error instanceof MonitorError && error.code === "SESSION_NOT_FOUND") break;
      throw error;
    }
  }
  return session.id;
}

/** In the order given, each once the one before is ready. */
async function restartNamed(monitor: Monitor, refs: string[], flags: Flags): Promise<RestartReport> {
  // All are looked up first, so that a job that is named twice, as by its name and an attempt's id, restarts once.
  const found = new Batch(async (ref) => ({ ref, id: await latestAttemptId(monitor, ref) }));
  for (const ref of new Set(await withInstanceNames(monitor, refs))) await found.take(ref);
  const batch = new Batch((ref) => restartOne(monitor, ref, flags));
  for (const ref of new Map(found.done.map(({ id, ref }) => [id, ref])).values()) await batch.take(ref);
  return { restarted: batch.done, failed: [...found.failed, ...batch.failed] };
}

async function restartFailures(monitor: Monitor, { queue, updateEnv, json, ...flags }: Flags): Promise<RestartReport> {
  const project = projectNamed(flags.project);
  const report = await monitor.restartFailures({ queue, project }, { env: updateEnv ? process.env : undefined });
  const { restarted, failed } = report;
  tell(...failed.map(({ ref, message }) => `${ref} was not restarted. ${message}`));
  if (json) return report;
  if (restarted.length > 0) tell(`Restarted ${count(restarted.length, "open failure")}.`);
  else if (failed.length === 0) tell(`There is no open failure to restart.${projectHint(project)}`);
  return report;
}
