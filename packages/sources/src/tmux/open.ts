import { statSync } from "node:fs";
import { resolve } from "node:path";
import { SourceError } from "../errors.js";
import type { Environment } from "../program.js";
import { listPanes, literal, serverOf, tmux } from "./client.js";

export interface OpenInTmuxOptions {
  command: string[];
  cwd: string;
  /** The window's name. */
  name: string;
  /** Variables to add for this command alone. */
  env?: Record<string, string>;
  /** The caller's own environment, which says where tmux is and whether the caller is inside it. */
  callerEnv: Environment;
}

const SESSION = "lifesign";
const TIMEOUT_MS = 10_000;
// tmux gives a command of one word to a shell, and falls back to the home folder in silence.
const LAUNCHER = ["/bin/sh", "-c", 'cd -- "$1" && shift && exec "$@"', "sh"];

/** Runs a command in a new window of the caller's tmux session, or else of a detached session named `lifesign`. */
export async function openInTmux(options: OpenInTmuxOptions): Promise<{ session: string; pane: string }> {
  const { command, name, env = {}, callerEnv } = options;
  const cwd = resolve(options.cwd);
  check(options, cwd);
  // With tmux's own -e, the variables of a session's first window would pass to all later ones.
  const variables = Object.entries(env).map(([key, value]) => `${key}=${value}`);
  const window = ["-d", "-P", "-F", "#{pane_id} #{session_name}", "-n", literal(name), "-c", literal(cwd), "--"];
  window.push("env", "--", ...variables, ...LAUNCHER, cwd, ...command);

  const own = await callerSession(callerEnv);
  const inSession = (target: string) => ["new-window", "-t", `${target}:`];
  // Another caller may make the session between the first two attempts.
  const attempts = own
    ? [inSession(own.id)]
    : [inSession(`=${SESSION}`), ["new-session", "-s", SESSION], inSession(`=${SESSION}`)];
  const run = { env: { ...callerEnv, TMUX: undefined, TMUX_PANE: undefined }, timeoutMs: TIMEOUT_MS };
  let failure = "";
  for (const attempt of attempts) {
    const reply = await tmux(own?.socket, [...attempt, ...window], run);
    failure = reply.verdict === "unknown" ? reply.detail : reply.failureDetail;
    if (reply.verdict === "unknown") break;
    const [, pane, session] = /^(%\d+) (.*)$/.exec(reply.stdout) ?? [];
    if (pane !== undefined && session !== undefined) return { session, pane };
    if (attempt[0] === "new-session" && !reply.stderr.startsWith("duplicate session")) break;
  }
  throw new SourceError("SOURCE_UNAVAILABLE", `Could not open a tmux window: ${failure}. Check that tmux works here.`);
}

function check({ command, name, env = {} }: OpenInTmuxOptions, cwd: string): void {
  const words = [...command, name, cwd, ...Object.entries(env).flat()];
  if (!command[0] || words.some((word) => word.includes("\0")) || Object.keys(env).some((key) => /^$|=/.test(key))) {
    const rule = "Give a program to run, no NUL characters, and no variable whose name is empty or holds a =.";
    throw new SourceError("INVALID_TARGET", `Could not open a tmux window. ${rule}`);
  }
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) {
    throw new SourceError("NO_SUCH_FOLDER", `Could not open a tmux window in ${cwd}. Restore that folder first.`);
  }
}

async function callerSession(env: Environment): Promise<{ socket: string; id: string } | undefined> {
  const server = serverOf(env);
  if (!server) return undefined;
  const listing = await listPanes(server.socket, { env });
  if (listing.verdict !== "listed") return undefined;
  const pane = listing.panes.find(({ id, serverPid }) => id === env.TMUX_PANE && serverPid === server.pid);
  return pane && { socket: server.socket, id: pane.sessionId };
}
