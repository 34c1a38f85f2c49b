import { accessSync, constants, statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { isSystemError } from "@lifesign/internal/system-error";
import { projectOf } from "@lifesign/settings";
import type { SessionRecord } from "@lifesign/store";
import { assessBeforeStoring, storeNew } from "../backends/tracked/first-assessment.js";
import { type Tracking, trackingDetails, trackingOf } from "../backends/tracked/tracking.js";
import { assess } from "../core/assess.js";
import { offeredResume } from "../core/conversations.js";
import { MonitorError } from "../core/errors.js";
import type { Assessment } from "../core/judge.js";
import type { AssessParts, Parts } from "../core/parts.js";
import { identifyLive } from "../core/processes.js";
import type { Session } from "../core/session.js";
import { toSession } from "../core/session-view.js";
import { requireFreeKey } from "./keys.js";
import { refuseHeldName } from "./names.js";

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

function processFields(parts: Parts<"probe">, pid: number): Partial<SessionRecord> {
  const identity = identifyLive(parts, pid);
  const { command = null, cwd = null, startedAt = null } = parts.probe.describe(identity) ?? {};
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

function logFields({ store }: Parts<"store">, given: string): Tracking {
  const log = resolve(given);
  const problem = whyNoLog(log);
  if (problem) throw new MonitorError("INVALID_OPTION", `Cannot use ${log} as a log: ${problem}. Name another file.`);
  const earlier = store.sessions
    .list({ kind: "tracked", live: false })
    .find((record) => trackingOf(record)?.log === log);
  return { log, logFreeSince: earlier?.ending?.noticedAt };
}

/** Watches something that lifesign did not start. A source's target need not exist yet. */
export async function track(
  parts: AssessParts & Parts<"home" | "sources" | "until" | "requireWritable">,
  options: TrackOptions,
): Promise<Session> {
  parts.requireWritable("track a session");
  const { log, key, owner = null } = options;
  await requireFreeKey(parts, key);
  const tracking = log === undefined ? {} : logFields(parts, log);
  let fields: Partial<SessionRecord>;
  if ("source" in options) {
    const { source, target, server } = options;
    tracking.target = await (await parts.sources()).target(source, target, { server, signal: parts.until() });
    fields = { name: source === "pidfile" ? basename(target, ".pid") : target };
  } else {
    fields = processFields(parts, options.pid);
  }
  const { name = fields.name ?? null, project = fields.project ?? null } = options;
  const details: SessionRecord["details"] = Object.keys(tracking).length > 0 ? trackingDetails(tracking) : {};
  const [first] = (await assessBeforeStoring(parts, [
    { ...fields, name, project, owner, key: key ?? null, details },
  ])) as [Assessment];
  // Targets on two servers may share their default name. A name must be free if it was asked for, or if a job has it.
  const holders = name ? parts.store.sessions.list({ live: true, name }) : [];
  const exclusive = options.name !== undefined || holders.some(({ kind }) => kind === "job");
  if (exclusive) await assess(parts, holders, { mustSave: true });
  const record = parts.store.transaction(() => {
    if (exclusive) refuseHeldName(parts, name);
    return storeNew(parts, first.record);
  });
  return toSession({ ...first, record, resume: await offeredResume(parts, record) });
}
