import { isAbsolute, resolve } from "node:path";
import { type CallOptions, type Reply, type Unknown, unknown } from "../program.js";
import { listPanes, serverOf, type TmuxPane, tmux } from "../tmux/client.js";
import { type Focus, type Multiplexer, type Pane, type PaneFailure, screenIn } from "./pane.js";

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
    const found = await findPane(pane, options);
    return "verdict" in found ? found : show(pane, found, options);
  },

  async screen(pane, options) {
    const found = await findPane(pane, options);
    if ("verdict" in found) return found;
    const screen = screenIn(await tmux(pane.instance, ["capture-pane", "-p", "-t", pane.pane], options));
    if (screen.verdict !== "read") return screen;
    const facts = await expand(pane, "#{cursor_x} #{cursor_y} #{cursor_flag} #{alternate_on} #{pane_title}", options);
    const [column, row, visible, alternate, ...title] = facts?.split(" ") ?? [];
    const cursor = { column: Number(column ?? 0), row: Number(row ?? 0), visible: visible === "1" };
    return { ...screen, cursor, alternate: alternate === "1", title: title.join(" ") };
  },

  // `send-keys` would go to copy mode, and with `synchronize-panes` to every pane of the window. A buffer does neither.
  async write(pane, input, options) {
    const found = await findPane(pane, options);
    if ("verdict" in found) return found;
    if ((await expand(pane, "#{pane_input_off}", options)) === "1")
      return unknown(`tmux pane ${pane.pane} takes no input`);
    const buffer = ["-b", `lifesign-${process.pid}-${process.hrtime.bigint()}`];
    const run = (...words: string[]) => tmux(pane.instance, [...words, ...buffer], options);
    const loaded = await tmux(pane.instance, ["load-buffer", ...buffer, "-"], { ...options, input });
    if (loaded.verdict === "unknown" || !loaded.ok) return failureOf(loaded);
    const paste = (...flags: string[]) => run("paste-buffer", "-d", "-r", ...flags, "-t", pane.pane);
    // Newer releases escape control characters unless given -S, which older ones refuse.
    const first = await paste("-S");
    const pasted = first.verdict === "replied" && UNKNOWN_FLAG.test(first.stderr) ? await paste() : first;
    if (pasted.verdict === "replied" && pasted.ok) return undefined;
    await run("delete-buffer");
    return failureOf(pasted);
  },
};

const UNKNOWN_FLAG = /(unknown|invalid|illegal) (flag|option)|^usage:/m;

const failureOf = (reply: Reply | Unknown) => (reply.verdict === "unknown" ? reply : unknown(reply.failureDetail));

/** Expands a format for the pane. Undefined if tmux does not answer. */
async function expand({ instance, pane }: Pane, format: string, options: CallOptions): Promise<string | undefined> {
  const reply = await tmux(instance, ["display-message", "-p", "-t", pane, format], options);
  return reply.verdict === "replied" && reply.ok ? reply.stdout : undefined;
}

/** The pane as its own server lists it, with the process that it had. */
async function findPane(pane: Pane, options: CallOptions): Promise<TmuxPane | PaneFailure> {
  const listing = await listPanes(pane.instance, options);
  if (listing.verdict !== "listed") return unknown(listing.detail);
  if (listing.panes.some(({ serverPid }) => serverPid !== pane.server.pid)) {
    return unknown(`another tmux server has taken over ${pane.instance}`);
  }
  const found = listing.panes.find(({ id, pid }) => id === pane.pane && (!pane.root || pid === pane.root.pid));
  return found ?? { verdict: "absent", detail: `tmux pane ${pane.pane} has closed` };
}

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
