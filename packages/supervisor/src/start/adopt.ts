import type { ChildProcess } from "node:child_process";
import type { Identity, Probe } from "@lifesign/probe";
import { supervisorError } from "../errors.js";
import { createJobFolder, deleteFolder } from "../files/folders.js";
import { draftIntent, type Job } from "../files/intent.js";
import { type Exit, exitOf } from "../keeper/command.js";
import { JobFiles } from "../keeper/job-files.js";
import { KeeperLoop } from "../keeper/loop.js";
import { type TreeView, viewTree } from "../processes/tree.js";
import { type StartedJob, withRecordErrors } from "./start-job.js";

export interface IdentifiedChild {
  child: ChildProcess;
  identity: Identity;
  exited: Promise<Exit>;
  tree: TreeView;
}

/** Takes a child's identity while Node cannot yet have reaped it, so that its PID is still its own. */
export function identifyChild(probe: Probe, child: ChildProcess): IdentifiedChild {
  if (child.pid === undefined || child.exitCode !== null || child.signalCode !== null) {
    throw supervisorError("INVALID_OPTION", "only a child process that has started and not yet exited can be adopted");
  }
  const found = probe.identify(child.pid);
  const identity = found.verdict === "alive" ? found.identity : { ...probe.scope, pid: child.pid, start: null };
  const exited = exitOf(child);
  // The session counts only if the child leads one, that is, if it was spawned with `detached`.
  return { child, identity, exited, tree: viewTree(probe, { roots: [identity], session: identity }) };
}

/** Makes this process the keeper of a child that it spawned itself. */
export function adoptChild(
  probe: Probe,
  directory: string,
  { child, identity, exited, tree }: IdentifiedChild,
  draft: Omit<Job, "keeper" | "keeperKind">,
): StartedJob {
  const job: Job = { ...draft, keeper: probe.self(), keeperKind: "adopted" };
  const folder = withRecordErrors(directory, () => createJobFolder(directory, job.id));
  let files: JobFiles | undefined;
  try {
    withRecordErrors(directory, () => {
      files = new JobFiles(folder, job.maxLogBytes);
      Object.assign(files.report, { process: { pid: identity.pid, start: identity.start }, startedAt: job.createdAt });
      files.save();
      draftIntent(folder, job)();
      const output = { stdout: child.stdout, stderr: child.stderr };
      const signal = (signal: NodeJS.Signals | 0) => child.kill(signal);
      void new KeeperLoop(probe, files, { identity, output, tree, exited, signal }, job).run();
    });
  } catch (error) {
    files?.abandon();
    deleteFolder(folder);
    throw error;
  }
  return { ...job, process: identity, startedAt: job.createdAt };
}
