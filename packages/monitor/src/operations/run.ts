import type { SessionRecord } from "@lifesign/store";
import type { StartOptions } from "@lifesign/supervisor";
import { callingAgent } from "../agents/owner.js";
import type { Context } from "../context.js";
import { MonitorError } from "../errors.js";
import { checkPolicy, needsDaemon, type PolicyOptions } from "../policies/policy.js";
import { projectOf } from "../project.js";
import { assessRef, resolveRef } from "../resolve.js";
import type { Session } from "../session.js";
import { start } from "./start.js";

export interface RunOptions extends Omit<StartOptions, "id" | "labels" | "onIntent">, PolicyOptions {
  /** Joins the command's words into one line for `sh`; with "pipefail", for `bash -o pipefail`. */
  shell?: boolean | "pipefail";
  /** The default is the id of the agent session that this process runs within, if any. Null is no owner. */
  owner?: string | null;
  /** Lets `applyStopWithOwner`, which the daemon calls, stop the job once the session that owns it has ended. */
  stopWithOwner?: boolean;
  /** A session that counts as working while this job's command runs. */
  for?: string;
  /** Refuses to start, with `KEY_HELD`, while a session with this key has not ended. */
  key?: string;
  /** Gives the live session that has this name, in place of refusing with `NAME_HELD`. */
  ifNotRunning?: boolean;
  /** Submits it to the cluster that NOMAD_ADDR names. `cwd` is then on the node, and only `env` is sent. */
  on?: "nomad";
  /** On Nomad: the MHz and bytes to reserve, and the name of the node that it must run on. */
  cpuMhz?: number;
  memoryBytes?: number;
  node?: string;
}

function throughShell(command: readonly string[], shell: true | "pipefail"): string[] {
  const line = command.join(" ");
  if (!line.trim()) throw new MonitorError("INVALID_OPTION", "The shell line is empty.");
  return [...(shell === "pipefail" ? ["bash", "-o", "pipefail"] : ["/bin/sh"]), "-c", line];
}

async function liveSession(context: Context, ref: string): Promise<SessionRecord> {
  const { record } = await assessRef(context, ref);
  if (record.ending) throw new MonitorError("NOT_RUNNING", `Nothing was started: session ${record.id} has ended.`);
  return record;
}

async function ownership(context: Context, { owner: given, stopWithOwner }: RunOptions) {
  const owner = given === undefined ? (callingAgent(context, process.env)?.id ?? null) : given;
  if (!stopWithOwner) return { owner };
  if (owner === null) {
    throw new MonitorError(
      "INVALID_OPTION",
      "To stop with its owner, a job must be started from within an agent session, or name a session as its owner.",
    );
  }
  const { id, process: identity } = await liveSession(context, owner);
  return { owner: id, tie: JSON.stringify({ id, process: identity }) };
}

export async function run(context: Context, options: RunOptions): Promise<Session> {
  const {
    shell,
    for: served,
    key,
    ifNotRunning,
    name,
    cwd,
    env,
    timeoutMs,
    graceMs,
    maxLogBytes,
    keepChildren,
  } = options;
  if (ifNotRunning && !name)
    throw new MonitorError("INVALID_OPTION", "To start a job only if it is not running, give it a name.");
  const { on } = options;
  if (on !== "nomad" && (on ?? options.cpuMhz ?? options.memoryBytes ?? options.node) !== undefined)
    throw new MonitorError("INVALID_OPTION", '`on` can only be "nomad", and cpuMhz, memoryBytes and node need it.');
  const policy = checkPolicy(options);
  policy.after &&= [...new Set(policy.after.map((ref) => resolveRef(context, ref).id))];
  const { owner, tie } = await ownership(context, options);
  const job = {
    ...{ name, cwd, env, owner, timeoutMs, graceMs, maxLogBytes, keepChildren },
    project: options.project === undefined ? projectOf((!on && cwd) || ".") : options.project,
    command: shell ? throughShell(options.command, shell) : options.command,
    labels: {
      ...(shell && { shell: String(shell) }),
      ...(key !== undefined && { key }),
      ...(tie && { stopWithOwner: tie }),
      ...(served !== undefined && { for: (await liveSession(context, served)).id }),
      ...(Object.keys(policy).length > 0 && { policy: JSON.stringify(policy) }),
    },
  };
  if (on) {
    const { submit } = await import("../nomad/submit.js");
    return start(context, job, { ifNotRunning, elsewhere: (admit) => submit(context, options, job, admit) });
  }
  if (needsDaemon(options)) await context.ensureDaemon?.();
  return start(context, job, { ifNotRunning });
}
