import { accessSync, constants, statSync } from "node:fs";
import { basename, resolve } from "node:path";
import type { Identity } from "@lifesign/probe";
import type { SessionRecord } from "@lifesign/store";
import { offeredResume } from "../agents/conversations.js";
import { type Assessment, assess } from "../assess.js";
import type { Context } from "../context.js";
import { isSystemError, MonitorError } from "../errors.js";
import { requireFreeKey } from "../keys.js";
import { projectOf } from "../project.js";
import { type Session, toSession } from "../session.js";
import { firstLook, storeNew } from "../sources/first-look.js";
import { storable, type Watch, watchOf } from "../sources/watch.js";
import { refuseHeldName } from "./start.js";

/** A process by its PID, or a `target` of a `source`: "pidfile", "tmux", "screen", "zellij", "docker", "start" or your own. */
export type TrackOptions = ({ pid: number } | { source: string; target: string; server?: string }) & {
  /** The file that it writes its output to, which may end in an exit footer. */
  log?: string;
  /** Refuses, with `KEY_HELD`, while a session with this key has not ended. */
  key?: string;
  /** The default is the target's name. */
  name?: string;
  /** The default is the git root of the process's working folder. */
  project?: string;
  owner?: string;
};

export function identifyLive({ probe }: Context, pid: number): Identity {
  const found = probe.identify(pid);
  if (found.verdict === "gone") throw new MonitorError("NOT_RUNNING", `No live process has PID ${pid}.`);
  if (found.verdict === "unknown")
    throw new MonitorError("CANNOT_TELL", `Cannot identify PID ${pid}: ${found.detail}.`);
  return found.identity;
}

function processFields(context: Context, pid: number): Partial<SessionRecord> {
  const identity = identifyLive(context, pid);
  const { command = null, cwd = null, startedAt = null } = context.probe.describe(identity) ?? {};
  return { command, cwd, startedAt, process: identity, project: cwd && projectOf(cwd) };
}

/** A log may be made later, so a missing one is no problem. */
function whyNoLog(path: string): string | undefined {
  try {
    if (!statSync(path).isFile()) return "it is not a regular file";
    accessSync(path, constants.R_OK);
    return undefined;
  } catch (error) {
    if (!isSystemError(error)) throw error;
    return error.code === "ENOENT" ? undefined : `it cannot be read (${error.code})`;
  }
}

function logFields({ store }: Context, given: string): Watch {
  const log = resolve(given);
  const problem = whyNoLog(log);
  if (problem) throw new MonitorError("INVALID_OPTION", `Cannot use ${log} as a log: ${problem}. Name another file.`);
  const earlier = store.sessions.list({ kind: "tracked", live: false }).find((record) => watchOf(record)?.log === log);
  return { log, logFreeSince: earlier?.ending?.noticedAt };
}

/** Watches something that lifesign did not start. A source's target need not exist yet. */
export async function track(context: Context, options: TrackOptions): Promise<Session> {
  context.requireWritable("track a session");
  const { log, key, owner = null } = options;
  await requireFreeKey(context, key);
  const watch = log === undefined ? {} : logFields(context, log);
  let fields: Partial<SessionRecord>;
  if ("source" in options) {
    const { source, target, server } = options;
    watch.target = await (await context.sources()).target(source, target, { server, signal: context.until() });
    fields = { name: source === "pidfile" ? basename(target, ".pid") : target };
  } else {
    fields = processFields(context, options.pid);
  }
  const { name = fields.name ?? null, project = fields.project ?? null } = options;
  const details: SessionRecord["details"] = Object.keys(watch).length > 0 ? { watch: storable(watch) } : {};
  const [first] = (await firstLook(context, [{ ...fields, name, project, owner, key: key ?? null, details }])) as [
    Assessment,
  ];
  // Sessions of two servers may share their target's name. None may hide a job, or take a name that is asked for twice.
  const holders = name ? context.store.sessions.list({ live: true, name }) : [];
  const exclusive = options.name !== undefined || holders.some(({ kind }) => kind === "job");
  if (exclusive) await assess(context, holders, { mustSave: true });
  const record = context.store.transaction(() => {
    if (exclusive) refuseHeldName(context, name);
    return storeNew(context, first.record);
  });
  return toSession({ ...first, record, resume: await offeredResume(context, record) });
}
