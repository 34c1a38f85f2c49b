import { checkOptions } from "@lifesign/internal/job-options/check";
import { keysOf, pickOptions } from "@lifesign/internal/job-options/entries";
import type { Agree, Disagreement, OptionsOf } from "@lifesign/internal/job-options/types";
import { realPath } from "@lifesign/internal/real-path";
import { unlessSystemError } from "@lifesign/internal/system-error";
import { projectOf } from "@lifesign/settings";
import type { SessionRecord } from "@lifesign/store";
import { callingAgent } from "../backends/agent/calling-agent.js";
import { MonitorError } from "../core/errors.js";
import { refuseUnknownOptions } from "../core/known-options.js";
import { refuseNulCharacters } from "../core/nul-characters.js";
import type { Parts, ResolveParts } from "../core/parts.js";
import { checkPolicy, invalidOption, needsDaemon } from "../core/policy.js";
import { assessRef, findRef } from "../core/resolve.js";
import type { RunOptions } from "../core/run-options.js";
import { withFirstRun } from "../core/schedule.js";
import type { Session } from "../core/session.js";
import { platformOf, throughShell } from "../core/shell-line.js";
import { policyLabels } from "../core/stored-policy.js";
import { withPort } from "./ports.js";
import { start } from "./start.js";
import { startNamed } from "./start-named.js";

type Launch = keyof OptionsOf<"launch">;
export type FollowsTable = Agree<Disagreement<Omit<RunOptions, Launch>, Omit<OptionsOf, Launch>>>;

async function liveSession(parts: ResolveParts, ref: string): Promise<SessionRecord> {
  const { record } = await assessRef(parts, ref);
  if (record.ending) throw new MonitorError("NOT_RUNNING", `Nothing was started: session ${record.id} has ended.`);
  return record;
}

async function idsOf(parts: ResolveParts, refs: readonly string[]): Promise<string[]> {
  const ids = new Set<string>();
  for (const ref of refs) ids.add((await findRef(parts, ref)).id);
  return [...ids];
}

async function ownership(parts: ResolveParts, { owner: given, stopWithOwner }: RunOptions) {
  const owner = given === undefined ? (callingAgent(parts, process.env)?.id ?? null) : given;
  if (!stopWithOwner) return { owner };
  if (owner === null) {
    throw new MonitorError(
      "INVALID_OPTION",
      "To stop with its owner, a job must be started from within an agent session, or name a session as its owner.",
    );
  }
  const { id, process: identity } = await liveSession(parts, owner);
  return { owner: id, stopWithOwner: JSON.stringify({ id, process: identity }) };
}

type RunParts = ResolveParts &
  Parts<"home" | "retention" | "supervisor" | "ensureDaemon" | "requireWritable" | "until">;

/** Checks the options, and turns them into a job for the supervisor. `folder` is its working folder without links. */
export async function prepareRun(parts: RunParts, asked: RunOptions) {
  refuseUnknownOptions("run", asked, keysOf("launch", "job", "policy", "request"));
  refuseNulCharacters(asked);
  const options = await withPort(parts, asked);
  const { shell, for: served, key, ifNotRunning, name, cwd, on } = options;
  if (ifNotRunning && !name)
    throw new MonitorError("INVALID_OPTION", "To start a job only if it is not running, give it a name.");
  checkOptions("request", options, invalidOption);
  const policy = withFirstRun(checkPolicy(options), options.delayMs, Date.now());
  policy.after &&= await idsOf(parts, policy.after);
  const { owner, stopWithOwner } = await ownership(parts, options);
  // With its links resolved, so that two ways to one folder are one project. The supervisor refuses a bad folder.
  const given = (!on && typeof cwd === "string" && !cwd.includes("\0") && cwd) || ".";
  const folder = unlessSystemError(() => realPath(given)) ?? given;
  const job = {
    ...pickOptions(options, "launch", "job"),
    owner,
    project: options.project === undefined ? projectOf(folder) : options.project,
    command: shell ? throughShell(options.command, shell, options.stopScope, platformOf(options)) : options.command,
    labels: {
      ...(shell && { shell: String(shell) }),
      ...(key !== undefined && { key }),
      ...(stopWithOwner && { stopWithOwner }),
      ...(served !== undefined && { for: (await liveSession(parts, served)).id }),
      ...(Object.keys(policy).length > 0 && policyLabels(policy)),
    },
  };
  return { job, policy, folder };
}

export async function run(parts: RunParts, options: RunOptions): Promise<Session> {
  const { job, policy, folder } = await prepareRun(parts, options);
  const { name, on } = options;
  // A cluster's backend asks for the daemon itself, once the job has passed its checks.
  if (!on && needsDaemon(options)) await parts.ensureDaemon?.();
  const request = { backend: parts.backends.forStart({ ...policy, on }), job, asked: options };
  return name ? startNamed(parts, { ...request, name, project: job.project ?? folder, policy }) : start(parts, request);
}
