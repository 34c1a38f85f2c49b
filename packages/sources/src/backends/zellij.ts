import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import type { Identity, Probe } from "@lifesign/probe";
import { runForEffect, runProgram, type Unknown, unknown } from "../program.js";
import { absent, type Sighting, type Source, type SourceContext, type Target } from "../source.js";
import { boundProcess, sightProcess, stopServer } from "./process.js";

/** A Zellij session. It lasts as long as its own server process, which an upgrade hides from `list-sessions`. */
export const zellij: Source = {
  name: "zellij",
  local: true,

  locate({ ZELLIJ_SOCKET_DIR, XDG_RUNTIME_DIR, TMPDIR }, given = ZELLIJ_SOCKET_DIR) {
    if (given) return resolve(given);
    if (XDG_RUNTIME_DIR && process.platform === "linux") return join(XDG_RUNTIME_DIR, "zellij");
    return join(TMPDIR ?? tmpdir(), `zellij-${process.getuid?.()}`);
  },

  async look(targets, context) {
    const byProcess = targets.map((target) => sightServer(target, context.probe));
    const names = byProcess.every(Boolean) ? [] : await list(inFolder(targets[0]?.server, context));
    if (!Array.isArray(names) && !byProcess.some(Boolean)) return names;
    return targets.map(({ name }, at) => {
      const sighting = byProcess[at];
      if (sighting || !Array.isArray(names)) return sighting ?? (names as Unknown);
      if (!names.includes(name)) return absent(`Zellij has no live session named ${name}`);
      return { verdict: "present", detail: `Zellij lists the session ${name}` };
    });
  },

  stop(target, context) {
    const server = boundProcess(target);
    if (server) return stopServer(server, context);
    return runForEffect("zellij", ["kill-session", "--", target.name], inFolder(target.server, context));
  },
};

/** The server runs as `zellij --server FOLDER/VERSION/SESSION`. */
export function socketOf(probe: Probe, server: Identity): { folder: string; session: string } | undefined {
  const command = probe.describe(server)?.command ?? [];
  const socket = command.includes("--server") ? command[command.indexOf("--server") + 1] : undefined;
  return socket ? { folder: dirname(dirname(socket)), session: basename(socket) } : undefined;
}

function inFolder(folder: string | undefined, context: SourceContext): SourceContext {
  return { ...context, env: { ...context.env, ZELLIJ_SOCKET_DIR: folder } };
}

/** Undefined if no server was started under this name, as for a session that was renamed before it was seen. */
function sightServer(target: Target, probe: Probe): Sighting | undefined {
  const what = `Zellij session ${target.name}`;
  const bound = boundProcess(target);
  if (bound) return sightProcess(probe, bound, what);
  const tree = probe.tree({ roots: [], mark: `ZELLIJ_SESSION_NAME=${target.name}` });
  const servers = (tree.verdict === "listed" ? tree.members : []).filter(({ name, identity }) => {
    const socket = name === "zellij" ? socketOf(probe, identity) : undefined;
    return socket?.session === target.name && socket.folder === target.server;
  });
  const [server] = servers;
  // While it turns into a daemon it is several processes, of which only the last stays. That one leads no session.
  if (!server || servers.length > 1 || server.sessionId === server.identity.pid) return undefined;
  if (probe.ancestors(server.identity.pid)[0]?.sessionId === server.sessionId) return undefined;
  const { startedAt, cwd } = probe.describe(server.identity) ?? {};
  return { ...sightProcess(probe, server.identity, what), startedAt: startedAt ?? undefined, cwd: cwd ?? undefined };
}

async function list(context: SourceContext): Promise<string[] | Unknown> {
  const reply = await runProgram("zellij", ["list-sessions", "--no-formatting"], context);
  if (reply.verdict === "unknown") return reply;
  if (!reply.ok)
    return /^No active zellij sessions/m.test(reply.stderr + reply.stdout) ? [] : unknown(reply.failureDetail);
  const rows = reply.stdout.split("\n").map((line) => /^(.+) \[Created [^\]]*\](.*)$/.exec(line));
  if (rows.includes(null)) return unknown("zellij printed something other than a list of sessions");
  return rows.flatMap((row) => (row?.[1] && !row[2]?.includes("EXITED") ? [row[1]] : []));
}
