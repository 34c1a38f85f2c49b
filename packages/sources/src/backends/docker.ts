import { lenient } from "@lifesign/internal/lenient";
import * as z from "zod/mini";
import { exitCodeOf, parseJson, timeOf } from "../json.js";
import { runForEffect, runProgram, type Unknown, unknown } from "../program.js";
import { absent, type Sighting, type Source, type SourceContext, type Target } from "../source.js";

// The reply also holds the container's environment, which this leaves out.
const containerSchema = z.object({
  Id: z.string(),
  Name: z.string(),
  Path: lenient(z.string()),
  Args: lenient(z.array(z.string())),
  State: z.object({
    Status: z.string(),
    Running: z.boolean(),
    Paused: lenient(z.boolean()),
    OOMKilled: lenient(z.boolean()),
    ExitCode: lenient(z.number()),
    StartedAt: lenient(z.string()),
    FinishedAt: lenient(z.string()),
  }),
});
type Container = z.infer<typeof containerSchema>;

const boundSchema = z.object({ id: z.string(), engine: z.nullable(z.string()) });
const boundOf = ({ bound }: Target) => boundSchema.safeParse(bound).data;
const refOf = (target: Target) => boundOf(target)?.id ?? target.name;
const endpoint = (server: string) => (server.includes("://") ? `--host=${server}` : `--context=${server}`);

/** A container, by its name or by 12 or more digits of its id. Once seen it is known by its id and its engine's. */
export const docker: Source = {
  name: "docker",

  async locate(env, given, context) {
    const named = given ?? (env.DOCKER_HOST || env.DOCKER_CONTEXT);
    if (named) return named.startsWith("/") ? `unix://${named}` : named;
    const reply = await runProgram("docker", ["context", "show"], context);
    if (reply.verdict === "unknown") return reply;
    return reply.ok ? reply.stdout.trim() : unknown(reply.failureDetail);
  },

  async look(targets, given) {
    const server = targets[0]?.server ?? "";
    const context = { ...given, env: { ...given.env, DOCKER_HOST: undefined, DOCKER_CONTEXT: undefined } };
    const args = [endpoint(server), "container", "inspect", "--", ...new Set(targets.map(refOf))];
    const reply = await runProgram("docker", args, context);
    if (reply.verdict === "unknown") return reply;
    const containers = parseJson(reply.stdout, z.array(containerSchema));
    const missing = new Set([...reply.stderr.matchAll(/No such container: (.+)$/gm)].map((match) => match[1]));
    if (!containers || containers.length + missing.size === 0) return unknown(reply.failureDetail);

    const found = targets.map((target) => containers.find((container) => isExactly(refOf(target), container)));
    // The same address leads to another engine on another host, or after a context is changed.
    const needsEngine = targets.some((target, at) => Boolean(boundOf(target)) !== Boolean(found[at]));
    const engine = needsEngine ? await engineId(server, context) : null;
    return targets.map((target, at) => {
      const [container, bound, ref] = [found[at], boundOf(target), refOf(target)];
      const id = typeof engine === "string" ? engine : null;
      if (container) return { ...sightingOf(container), bound: bound ?? { id: container.Id, engine: id } };
      // Docker also takes a name such as "db" for the start of an id.
      if (!missing.has(ref) && !containers.some(({ Id }) => Id.startsWith(ref))) return unknown(reply.failureDetail);
      if (!bound?.engine || bound.engine === id) return absent(`Docker has no container ${target.name}`);
      return id === null ? (engine as Unknown) : unknown(`another Docker engine now answers at ${server}`);
    });
  },

  async stop(target, context) {
    const id = boundOf(target)?.id;
    if (!id) return unknown(`no container is known for ${target.name}`);
    const seconds = Math.ceil(context.graceMs / 1000);
    const env = { ...context.env, DOCKER_HOST: undefined, DOCKER_CONTEXT: undefined };
    const args = [endpoint(target.server), "container", "stop", "-t", String(seconds), "--", id];
    return runForEffect("docker", args, { ...context, env, timeoutMs: Math.min((seconds + 15) * 1000, 2 ** 31 - 1) });
  },
};

function isExactly(ref: string, { Id, Name }: Container): boolean {
  return Name === ref || Name === `/${ref}` || (ref.length >= 12 && Id.startsWith(ref));
}

async function engineId(server: string, context: SourceContext): Promise<string | Unknown> {
  const reply = await runProgram("docker", [endpoint(server), "info", "--format", "{{.ID}}"], context);
  if (reply.verdict === "unknown") return reply;
  return (reply.ok && reply.stdout.trim()) || unknown(reply.failureDetail);
}

function sightingOf({ Name, Path, Args = [], State }: Container): Sighting {
  const facts = {
    detail: `container ${Name.replace(/^\//, "")} ${State.Status === "exited" ? "has" : "is"} ${State.Status}`,
    command: Path ? [Path, ...Args] : undefined,
    startedAt: timeOf(State.StartedAt),
    oomKilled: State.OOMKilled,
  };
  if (State.Status === "created") return { ...facts, verdict: "present", state: "starting" };
  if (State.Running || State.Paused || State.Status === "restarting") {
    return { ...facts, verdict: "present", state: State.Paused ? "paused" : undefined };
  }
  if (!["exited", "dead", "removing"].includes(State.Status)) return { ...facts, verdict: "unknown" };
  // A container that never ran has the code 0 too.
  const endedAt = timeOf(State.FinishedAt) ?? null;
  return { ...facts, verdict: "exited", exitCode: endedAt === null ? null : exitCodeOf(State.ExitCode), endedAt };
}
