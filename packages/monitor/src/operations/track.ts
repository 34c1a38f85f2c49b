import type { Identity } from "@lifesign/probe";
import { assessOne } from "../assess.js";
import type { Context } from "../context.js";
import { MonitorError } from "../errors.js";
import { projectOf } from "../project.js";
import { type Session, toSession } from "../session.js";

export interface TrackOptions {
  pid: number;
  name?: string;
  /** The default is the git root of the process's working folder. */
  project?: string;
  owner?: string;
}

export function identifyLive({ probe }: Context, pid: number): Identity {
  const found = probe.identify(pid);
  if (found.verdict === "gone") throw new MonitorError("NOT_RUNNING", `No live process has PID ${pid}.`);
  if (found.verdict === "unknown")
    throw new MonitorError("CANNOT_TELL", `Cannot identify PID ${pid}: ${found.detail}.`);
  return found.identity;
}

/** Watches a process that lifesign did not start, by its identity as of now. */
export async function track(context: Context, { pid, name, project, owner }: TrackOptions): Promise<Session> {
  context.requireWritable("track a process");
  const identity = identifyLive(context, pid);
  const { command = null, cwd = null, startedAt = null } = context.probe.describe(identity) ?? {};
  const { id } = context.store.sessions.create({
    ...{ kind: "tracked", name, owner, command, cwd, startedAt, process: identity },
    project: project ?? (cwd && projectOf(cwd)),
  });
  return toSession(await assessOne(context, id));
}
