import { existsSync } from "node:fs";
import { constants } from "node:os";
import { join, resolve } from "node:path";
import { validIdentitySchema } from "@lifesign/internal/identity";
import type { Identity, Probe } from "@lifesign/probe";
import * as z from "zod/mini";
import { unknown } from "../program.js";
import { absent, type Sighting, type Source, type SourceContext, type Target } from "../source.js";
import { listPanes, serverOf, type TmuxListing, type TmuxPane, tmux } from "../tmux/client.js";
import { noKnownProcess, sightProcess } from "./process.js";

const boundSchema = z.object({ server: validIdentitySchema, session: z.string() });
const boundOf = ({ bound }: Target) => boundSchema.safeParse(bound).data;

/** A tmux session. Once seen it is known by its server's identity and its id, whatever becomes of its name. */
export const tmuxSessions: Source = {
  name: "tmux",
  local: true,

  locate(env, given) {
    if (given?.includes("/")) return resolve(given);
    const inside = serverOf(env)?.socket;
    if (inside && !given) return resolve(inside);
    const base = env.TMUX_TMPDIR && existsSync(env.TMUX_TMPDIR) ? env.TMUX_TMPDIR : "/tmp";
    return resolve(join(base, `tmux-${process.getuid?.()}`, given ?? "default"));
  },

  async look(targets, context) {
    const byServer = () => targets.map((target) => sightingIfServerGone(target, context.probe));
    const before = byServer();
    if (before.every((sighting) => sighting !== undefined)) return before;
    const listing = await listPanesAfterReaping(targets[0]?.server, context);
    // A server exits with its last session, and may have done so just now.
    const after = byServer();
    if (listing.verdict === "unknown" && !after.some(Boolean)) return listing;
    return targets.map((target, at) => after[at] ?? sightingOf(target, listing, context.probe));
  },

  async stop(target, context) {
    const bound = boundOf(target);
    if (!bound) return noKnownProcess(target);
    const { probe } = context;
    const listing = await listPanes(target.server, context);
    if (sightingIfServerGone(target, probe)) return undefined;
    if (listing.verdict !== "listed") return unknown(listing.detail);
    const panes = listing.panes.filter((it) => it.serverPid === bound.server.pid && it.sessionId === bound.session);
    if (panes.length === 0) return undefined;
    await context.endProcesses?.(panes.flatMap((pane) => processOf(pane, probe) ?? []));
    if (sightingIfServerGone(target, probe)) return undefined;
    // A failure of kill-session is ignored: the session has usually closed with its processes by now.
    const reply = await tmux(target.server, ["kill-session", "-t", bound.session], context);
    return reply.verdict === "unknown" ? reply : undefined;
  },
};

function isUnreaped({ dead, exitCode, signal, pid }: TmuxPane, probe: Probe): boolean {
  const state = dead && exitCode === null && !signal && pid > 0 ? probe.identify(pid) : undefined;
  return state?.verdict === "gone" && state.proof === "zombie";
}

/** tmux can miss the exit of a pane's process, and then collects its status only when another of its children exits. */
async function listPanesAfterReaping(socket: string | undefined, context: SourceContext): Promise<TmuxListing> {
  const listing = await listPanes(socket, context);
  if (listing.verdict !== "listed" || !listing.panes.some((pane) => isUnreaped(pane, context.probe))) return listing;
  const afresh = { ...context, asked: undefined };
  await tmux(socket, ["run-shell", "true"], afresh);
  return listPanes(socket, afresh);
}

/** The sighting to report if the target's tmux server has ended or cannot be checked. Undefined while it lives. */
function sightingIfServerGone(target: Target, probe: Probe): Sighting | undefined {
  const server = boundOf(target)?.server;
  const sighting = server && sightProcess(probe, server, "its tmux server");
  return sighting?.verdict === "present" ? undefined : sighting;
}

function processOf({ pid, serverPid }: TmuxPane, probe: Probe): Identity | undefined {
  const found = pid > 0 ? probe.identify(pid) : undefined;
  if (found?.verdict !== "alive") return undefined;
  // A dead pane keeps its PID, which another process may have by now.
  return probe.ancestors(pid)[0]?.identity.pid === serverPid ? found.identity : undefined;
}

function sightingOf(target: Target, listing: TmuxListing, probe: Probe): Sighting {
  const bound = boundOf(target);
  if (listing.verdict === "unknown") return listing;
  if (listing.verdict === "no-server") {
    if (!bound) return absent(`no tmux server runs at ${target.server}`);
    return unknown(`its tmux server (PID ${bound.server.pid}) is alive, but not at ${target.server}`);
  }
  if (bound && listing.panes.some(({ serverPid }) => serverPid !== bound.server.pid)) {
    return unknown(`its tmux server (PID ${bound.server.pid}) is alive, but another has taken ${target.server}`);
  }
  // tmux changes these characters in the name that it is given.
  const names = [target.name, target.name.replace(/[.:]/g, "_").replaceAll("\\", "\\\\")];
  const named = names.flatMap((name) => listing.panes.find(({ sessionName }) => sessionName === name) ?? []);
  const session = bound?.session ?? named[0]?.sessionId;
  const panes = listing.panes.filter(({ sessionId }) => sessionId === session);
  const [first] = panes;
  if (!first) return absent(bound ? `tmux session ${target.name} has closed` : `tmux has no session ${target.name}`);

  const found = bound ? undefined : probe.identify(first.serverPid);
  const server = found?.verdict === "alive" ? found.identity : bound?.server;
  if (!server || (!bound && !probe.describe(server)?.name.startsWith("tmux"))) {
    return unknown(`the tmux server at ${target.server} is not among the processes here`);
  }
  return { ...sightPanes(first, panes, probe), bound: { server, session }, startedAt: first.createdAt };
}

function sightPanes(first: TmuxPane, panes: TmuxPane[], probe: Probe): Sighting {
  const what = `tmux session ${first.sessionName}`;
  const live = panes.find((pane) => !pane.dead) ?? panes.find((pane) => processOf(pane, probe));
  if (live) {
    const process = processOf(live, probe);
    const { command, cwd } = (process && probe.describe(process)) ?? {};
    const facts = { process, command: command ?? undefined, cwd: cwd ?? undefined };
    return { verdict: "present", detail: `${what} has a live pane`, ...facts };
  }
  const pane = panes.find(({ exitCode }) => exitCode !== 0) ?? first;
  const { exitCode } = pane;
  if (panes.some((it) => isUnreaped(it, probe))) {
    return unknown(`the pane of ${what} is dead, but tmux has yet to collect its status`);
  }
  const endedAt = Math.max(...panes.map(({ diedAt }) => diedAt ?? 0)) || null;
  const detail = panes.length > 1 ? `every pane of ${what} is dead` : `the pane of ${what} is dead`;
  return { verdict: "exited", detail, exitCode, signal: pane.signal && signalName(pane.signal), endedAt };
}

/** tmux gives a number on Linux, and a bare name elsewhere. */
function signalName(signal: string): string {
  const known = Object.entries(constants.signals).find(([, number]) => String(number) === signal);
  return known?.[0] ?? `SIG${signal.toUpperCase()}`;
}
