import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { lenient } from "@lifesign/internal/lenient";
import * as z from "zod/mini";
import { exitCodeOf, parseJson, timeOf } from "../json.js";
import { runForEffect, runProgram, type Unknown, unknown } from "../program.js";
import { absent, type Facts, type Sighting, type Source, type SourceContext, type Target } from "../source.js";
import { isolatedTarget, lookAtNested, storedTarget } from "./isolated.js";
import { boundProcess, noKnownProcess, sightPid, sightProcess, stopProcess } from "./process.js";
import { isBeingLaunched, launchOptions } from "./start-launch.js";
import { mayBeStartedAgain, recoveryOptions, wasAskedToStop } from "./start-recovery.js";

const text = lenient(z.string());
const executionSchema = z.object({
  uuid: z.string(),
  status: z.string(),
  pid: lenient(z.number()),
  exitCode: z.optional(z.unknown()),
  command: text,
  shell: text,
  logPath: text,
  startTime: text,
  endTime: text,
  workingDirectory: text,
  oomKilled: lenient(z.boolean()),
  options: lenient(z.object({ isolated: text, sessionName: text, ...launchOptions, ...recoveryOptions })),
});
type Execution = z.infer<typeof executionSchema>;

/** `inner` is the target that it is isolated in, or else the identity of its process. `recovers`: it has `--on-kill-resume`. */
const boundSchema = z.object({ uuid: z.string(), inner: z.optional(z.unknown()), recovers: z.optional(z.boolean()) });
const boundOf = ({ bound }: Target) => boundSchema.safeParse(bound).data;

const WHAT = "the process of the execution";
/** Its `--stop` gives a container 10 s. */
const OWN_STOP_MS = 25_000;
const FINISHED =
  /^(executed|completed|failed|cancell?ed|error|timeout|timed_?out|killed|terminated|dead|oom(-?killed)?|sig[a-z]+)$/i;

/** An execution of start-command (`$`), by its UUID or its session name. Its record is checked against its backend. */
export const startCommand: Source = {
  name: "start",
  local: true,
  locate: (env, given) => resolve(given ?? (env.START_APP_FOLDER || join(env.HOME ?? homedir(), ".start-command"))),

  async look(targets, context) {
    const listed = await list(targets[0]?.server, context);
    if (!Array.isArray(listed) && !targets.some(boundOf)) return listed;
    const executions = targets.map((target) => (Array.isArray(listed) ? find(target, listed) : undefined));
    const places = targets.map(async (target, at): Promise<Target | Sighting> => {
      const bound = boundOf(target);
      const process = boundProcess({ bound: bound?.inner });
      const known = process ? sightProcess(context.probe, process, WHAT) : storedTarget(bound?.inner);
      const execution = executions[at];
      if (known && !hasMoved(execution, known)) return known;
      if (execution) return placeOf(execution, context);
      if (!Array.isArray(listed)) return listed;
      // start-command reads a damaged store as an empty one, so a record that goes missing proves nothing.
      return (bound ? unknown : absent)(`start-command has no record of ${target.name}`);
    });
    const sightings = await lookAtNested(await Promise.all(places), context);
    // Its result is recorded as its process exits, which may have been after the listing.
    const endedSinceListing = sightings.some((it, at) => it.verdict === "absent" && isUnfinished(executions[at]));
    const latest = endedSinceListing ? await list(targets[0]?.server, { ...context, asked: undefined }) : listed;
    return targets.map((target, at) => {
      const sighting = sightings[at] as Sighting;
      const execution = (Array.isArray(latest) ? find(target, latest) : undefined) ?? executions[at];
      const uuid = execution?.uuid ?? boundOf(target)?.uuid;
      const recovers = execution ? Boolean(execution.options?.onKillResume) || undefined : boundOf(target)?.recovers;
      const bound = uuid && { uuid, inner: sighting.bound ?? boundOf(target)?.inner, recovers };
      // The record that could not be read may hold the result.
      if (!Array.isArray(latest) && sighting.verdict === "absent") return { ...latest, bound };
      if (sighting.verdict === "absent" && isBeingLaunched(execution?.options, context.probe))
        return { ...unknown("start-command is still launching it"), bound };
      if (recovers && mayBeStartedAgain(sighting, execution?.options)) {
        const detail = "its container was killed, and start-command may be about to start it again";
        return { ...unknown(detail), log: execution?.logPath, began: true, bound };
      }
      return { ...sighting, ...(execution && factsOf(execution, sighting)), bound };
    });
  },

  async stop(target, context) {
    const { uuid, inner, recovers } = boundOf(target) ?? {};
    // A container that is killed after its grace would be started again, unless start-command has stopped it.
    if (uuid && recovers) {
      const env = { ...context.env, START_APP_FOLDER: target.server };
      const failure = await runForEffect("$", ["--stop", uuid], { ...context, env, timeoutMs: OWN_STOP_MS });
      if (failure) return failure;
    }
    const [process, isolated] = [boundProcess({ bound: inner }), storedTarget(inner)];
    if (isolated) return context.sources.stop(isolated, context);
    return process ? stopProcess(process, context) : noKnownProcess(target);
  },
};

const isUnfinished = (execution: Execution | undefined) => execution && !FINISHED.test(execution.status);

/** `$ --resume` can continue an execution in a container of another name. */
function hasMoved(execution: Execution | undefined, known: Target | Sighting): boolean {
  const name = execution?.options?.sessionName;
  return Boolean(name) && !("verdict" in known) && known.name !== name;
}

async function list(folder: string | undefined, context: SourceContext): Promise<Execution[] | Unknown> {
  const env = { ...context.env, START_APP_FOLDER: folder };
  const reply = await runProgram("$", ["--list", "--output-format", "json"], { ...context, env });
  if (reply.verdict === "unknown") return unknown(reply.detail.replace(/^\$/, "start-command ($)"));
  if (!reply.ok) return unknown(reply.failureDetail.replace(/^\$/, "start-command"));
  const listing = parseJson(reply.stdout, z.object({ executions: z.array(lenient(executionSchema)) }));
  if (!listing) return unknown("start-command printed something other than a list of executions");
  return listing.executions.filter((execution) => execution !== undefined);
}

function find(target: Target, executions: Execution[]): Execution | undefined {
  const uuid = boundOf(target)?.uuid;
  const exact = executions.find((execution) => execution.uuid === (uuid ?? target.name));
  if (exact || uuid) return exact;
  const named = executions.filter(({ options }) => options?.sessionName === target.name);
  return named.sort((a, b) => (timeOf(b.startTime) ?? 0) - (timeOf(a.startTime) ?? 0))[0];
}

async function placeOf(execution: Execution, context: SourceContext): Promise<Target | Sighting> {
  const { isolated, sessionName = "" } = execution.options ?? {};
  if (isolated) return isolatedTarget(isolated, sessionName, context);
  return sightPid(context.probe, execution.pid, timeOf(execution.startTime), WHAT);
}

function factsOf(execution: Execution, sighting: Sighting): Facts {
  const { status: word, command, shell = "sh", options } = execution;
  const result = { exitCode: exitCodeOf(execution.exitCode), endedAt: timeOf(execution.endTime) ?? null };
  return {
    command: command ? [shell, "-c", command] : sighting.command,
    cwd: execution.workingDirectory,
    log: execution.logPath,
    startedAt: timeOf(execution.startTime) ?? sighting.startedAt,
    stopRequested: wasAskedToStop(sighting, options) || undefined,
    oomKilled: execution.oomKilled || sighting.oomKilled,
    status: isUnfinished(execution) ? undefined : { word, ...result, provisional: options?.isolated === "docker" },
  };
}
