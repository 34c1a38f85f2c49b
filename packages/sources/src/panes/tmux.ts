import { isAbsolute, resolve } from "node:path";
import { type CallOptions, unknown } from "../program.js";
import { listPanes, serverOf, type TmuxPane, tmux } from "../tmux/client.js";
import type { Focus, Multiplexer, Pane } from "./pane.js";

export const tmuxPanes: Multiplexer = {
  serverName: /^tmux\b/,

  read(env, server, probe) {
    const named = serverOf(env);
    if (named?.pid !== server.pid || !env.TMUX_PANE) return undefined;
    // After `tmux -S ./socket` the variable holds that relative path.
    const base = isAbsolute(named.socket) ? "/" : probe.describe(server)?.cwd;
    return base ? { instance: resolve(base, named.socket), pane: env.TMUX_PANE } : undefined;
  },

  async focus(pane, options) {
    const listing = await listPanes(pane.instance, options);
    if (listing.verdict !== "listed") return unknown(listing.detail);
    if (listing.panes.some(({ serverPid }) => serverPid !== pane.server.pid)) {
      return unknown(`another tmux server has taken over ${pane.instance}`);
    }
    const found = listing.panes.find(({ id, pid }) => id === pane.pane && (!pane.root || pid === pane.root.pid));
    return found ? show(pane, found, options) : { verdict: "absent", detail: `tmux pane ${pane.pane} has closed` };
  },
};

async function show({ instance, server }: Pane, { id, sessionId }: TmuxPane, options: CallOptions): Promise<Focus> {
  const clients = await tmux(instance, ["list-clients", "-F", "#{client_activity} #{client_name}"], options);
  if (clients.verdict === "unknown") return clients;
  if (!clients.ok) return unknown(clients.failureDetail);
  const rows = clients.stdout.split("\n").sort((a, b) => Number.parseInt(b, 10) - Number.parseInt(a, 10));
  const latest = rows[0]?.replace(/^\d+ /, "");
  // From inside, tmux knows best which client is the caller's.
  const client = serverOf(options.env)?.pid === server.pid ? [] : ["-c", latest ?? ""];
  const steps = [["select-window"], ["select-pane"], ...(latest ? [["switch-client", ...client]] : [])];
  for (const step of steps) {
    const reply = await tmux(instance, [...step, "-t", id], options);
    if (reply.verdict === "unknown") return reply;
    if (!reply.ok) return unknown(reply.failureDetail);
  }
  if (latest) return { verdict: "focused" };
  return { verdict: "focused", attach: ["tmux", "-S", instance, "attach-session", "-t", sessionId] };
}
