import type { ChildProcess } from "node:child_process";
import { rmSync } from "node:fs";
import { constants } from "node:os";
import type { Identity, Probe } from "@lifesign/probe";
import { SupervisorError } from "./errors.js";
import { draftIntent, type Job } from "./files/intent.js";
import { createJobFolder } from "./folders.js";
import type { Exit } from "./keeper/command.js";
import { Desk } from "./keeper/desk.js";
import { Keeping } from "./keeper/keep.js";
import { recording, type StartedJob } from "./start.js";
import { type TreeView, viewTree } from "./tree.js";

export interface Adoptee {
  child: ChildProcess;
  identity: Identity;
  exited: Promise<Exit>;
  tree: TreeView;
}

/** Takes a child's identity while Node cannot yet have reaped it, so that its PID is still its own. */
export function meetChild(probe: Probe, child: ChildProcess): Adoptee {
  if (child.pid === undefined || child.exitCode !== null || child.signalCode !== null) {
    throw new SupervisorError(
      "INVALID_OPTION",
      "Only a child process that has started and not yet exited can be adopted.",
    );
  }
  const found = probe.identify(child.pid);
  const identity = found.verdict === "alive" ? found.identity : { ...probe.scope, pid: child.pid, start: null };
  const exited = new Promise<Exit>((resolve) => {
    child.once("exit", (code, name) =>
      resolve(name ? { code: null, signal: constants.signals[name] } : { code: code as number, signal: null }),
    );
  });
  // The session counts only if the child leads one, that is, if it was spawned with `detached`.
  return { child, identity, exited, tree: viewTree(probe, { roots: [identity], session: identity }) };
}

/** Makes this process the keeper of a child that it spawned itself. */
export function adoptChild(
  probe: Probe,
  directory: string,
  { child, identity, exited, tree }: Adoptee,
  draft: Omit<Job, "keeper" | "keeperKind">,
): StartedJob {
  const job: Job = { ...draft, keeper: probe.self(), keeperKind: "adopted" };
  const folder = recording(directory, () => createJobFolder(directory, job.id));
  let desk: Desk | undefined;
  try {
    recording(directory, () => {
      desk = new Desk(folder, job.maxLogBytes);
      Object.assign(desk.report, { process: { pid: identity.pid, start: identity.start }, startedAt: job.createdAt });
      desk.save();
      draftIntent(folder, job)();
      const output = { stdout: child.stdout, stderr: child.stderr };
      const signal = (signal: NodeJS.Signals | 0) => child.kill(signal);
      void new Keeping(probe, desk, { identity, output, tree, exited, signal }, job).run();
    });
  } catch (error) {
    desk?.abandon();
    rmSync(folder, { recursive: true, force: true });
    throw error;
  }
  return { ...job, process: identity, startedAt: job.createdAt };
}
