import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { lenient } from "@lifesign/internal/lenient";
import { userHome } from "@lifesign/internal/user-home";
import type { Probe, ProcessEntry } from "@lifesign/probe";
import * as z from "zod/mini";
import { isolatedTarget, lookAtNested } from "../backends/isolated.js";
import { boundProcess, sightPid, sightProcess } from "../backends/process.js";
import { failureOf, readJson } from "../files.js";
import { timeOf } from "../json.js";
import { type Unknown, unknown } from "../program.js";
import { absent, type Sighting, type SourceContext } from "../source.js";
import type { Mirror } from "./mirror.js";

const text = lenient(z.string());
const agentSchema = z.object({
  pane_key: z.object({ backend: z.string(), instance: z.string(), pane_id: z.string() }),
  workdir: text,
  status: lenient(z.enum(["working", "waiting", "done"])),
  updated_ts: lenient(z.number()),
  pane_pid: lenient(z.number()),
  command: text,
  window_name: text,
  boot_id: text,
  agent_kind: text,
});
type Agent = z.infer<typeof agentSchema>;

const SHELL = /^-?(ba|da|z|fi|k|tc|c|a)?sh$/;
const WHAT = "the agent's process";

/** workmux keeps a file for each pane that holds an agent. It follows the pane; this follows the agent's process. */
export const workmux: Mirror = {
  name: "workmux",
  local: true,
  home: (env) => join(env.XDG_STATE_HOME || join(userHome(env), ".local", "state"), "workmux"),
  stores: (home) => [basename(home) === "agents" ? home : join(home, "agents")],

  async list(store) {
    const { agents, failure } = readAgents(store);
    if (failure && agents.size === 0) return failure;
    const rows = [...agents].map(([id, { window_name, agent_kind, updated_ts }]) => {
      const title = window_name ?? agent_kind ?? null;
      return {
        id,
        title,
        alias: null,
        activeAt: timeOf(updated_ts) ?? null,
      };
    });
    return { verdict: "listed", rows };
  },

  async existingIds(store) {
    const { agents, failure } = readAgents(store);
    return failure ?? new Set(agents.keys());
  },

  async look(targets, context) {
    const { agents, failure } = readAgents(targets[0]?.server ?? "");
    const sightings = targets.map(async (target) => {
      const [agent, process] = [agents.get(target.name), boundProcess(target)];
      const known = process && sightProcess(context.probe, process, WHAT);
      const sighting =
        known ?? (agent ? await firstSighting(agent, context) : (failure ?? unknown("workmux no longer lists it")));
      return {
        ...sighting,
        ...(sighting.verdict === "present" && { activity: agent?.status }),
        cwd: agent?.workdir,
        began: true,
      };
    });
    return Promise.all(sightings);
  },
};

/** A file's name can be ambiguous, so one that cannot be read might be that of any pane. */
function readAgents(store: string): { agents: Map<string, Agent>; failure?: Unknown } {
  const agents = new Map<string, Agent>();
  let names: string[];
  try {
    names = readdirSync(store).filter((name) => name.endsWith(".json") && !name.startsWith("."));
  } catch (error) {
    return { agents, failure: failureOf(store, error) };
  }
  let failure: Unknown | undefined;
  for (const name of names) {
    const file = readJson(join(store, name), agentSchema);
    if (file.verdict === "read") agents.set(Object.values(file.value.pane_key).join(":").trim(), file.value);
    else if (!file.missing) failure ??= file;
  }
  return { agents, failure };
}

async function firstSighting(agent: Agent, context: SourceContext): Promise<Sighting> {
  return agent.pane_key.backend === "zellij" ? sightInZellij(agent, context) : sightByPanePid(agent, context.probe);
}

/** Zellij tells no PIDs, so workmux stores 0. The processes of a pane are known by their environment. */
async function sightInZellij(agent: Agent, context: SourceContext): Promise<Sighting> {
  const { probe } = context;
  const { instance, pane_id: pane } = agent.pane_key;
  const tree = instance.includes("\0") ? undefined : probe.tree({ roots: [], mark: `ZELLIJ_SESSION_NAME=${instance}` });
  if (tree?.verdict === "unknown") return unknown(tree.detail);
  const inSession = tree?.members ?? [];
  const inPane = inSession.filter(({ name, identity }) => {
    const { ZELLIJ_SESSION_NAME: session, ZELLIJ_PANE_ID: id } = probe.environment(identity) ?? {};
    return name !== "zellij" && session === instance && `terminal_${id}` === pane;
  });
  if (inPane.length > 0) return sightAmong(inPane, agent, probe);
  if (inSession.length > 0) return absent("its Zellij pane has closed");
  // The processes may be hidden from this user, so only Zellij can say that the session is gone.
  const [session] = await lookAtNested([await isolatedTarget("zellij", instance, context)], context);
  return session?.verdict === "absent"
    ? absent(session.detail)
    : unknown("no process of its Zellij session can be seen");
}

function sightByPanePid(agent: Agent, probe: Probe): Sighting {
  const recordedAt = timeOf(agent.updated_ts);
  const serverPid = Number(agent.boot_id?.split(":")[1]);
  const server = serverPid ? sightPid(probe, serverPid, recordedAt, "its tmux server") : undefined;
  if (server?.verdict === "absent") return server;
  const pane = sightPid(probe, agent.pane_pid, recordedAt, "its pane's process");
  if (!pane.process) return pane;
  if (server && probe.ancestors(pane.process.pid)[0]?.identity.pid !== serverPid) {
    return absent("its pane has closed, and another process has the PID");
  }
  const tree = probe.tree({ roots: [pane.process] });
  return tree.verdict === "unknown" ? unknown(tree.detail) : sightAmong(tree.members, agent, probe);
}

/** Looks for the agent among the processes of its pane. */
function sightAmong(members: ProcessEntry[], agent: Agent, probe: Probe): Sighting {
  const names = [agent.command, agent.agent_kind].filter((name) => name && !SHELL.test(name));
  const isAgent = ({ name, identity }: ProcessEntry) =>
    names.includes(name) || names.includes(basename(probe.describe(identity)?.command?.[0] ?? ""));
  const matches = members.filter(isAgent);
  // The outermost: an agent may start others of its kind, which end before it does.
  const outermost = matches.find(({ parentPid }) => !matches.some(({ identity }) => identity.pid === parentPid));
  if (outermost) return sightPid(probe, outermost.identity.pid, timeOf(agent.updated_ts), WHAT);
  if (members.every(({ name }) => SHELL.test(name))) return absent("only a shell is left in its pane");
  return unknown("its pane is alive, but no process in it has the agent's name");
}
