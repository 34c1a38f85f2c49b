import { type CallOptions, type Environment, type Reply, runProgram, type Unknown, unknown } from "../program.js";

/** One pane, as its server lists it. */
export interface TmuxPane {
  serverPid: number;
  sessionId: string;
  sessionName: string;
  /** Milliseconds since the epoch. */
  createdAt: number;
  id: string;
  pid: number;
  dead: boolean;
  exitCode: number | null;
  signal: string | null;
  diedAt: number | null;
}

/** `no-server` proves little: a live server whose socket file was removed looks the same. */
export type TmuxListing = { verdict: "listed"; panes: TmuxPane[] } | { verdict: "no-server"; detail: string } | Unknown;

// The name comes last, as it alone may hold a space. tmux escapes line breaks in names.
const FORMAT =
  "#{pid} #{session_id} #{session_created} #{pane_id} #{pane_pid} #{pane_dead} " +
  "#{pane_dead_status} #{pane_dead_signal} #{pane_dead_time} #{session_name}";
const ROW = /^(\d+) (\$\d+) (\d+) (%\d+) (-?\d+) ([01]) (\d*) (\w*) (\d*) (.*)$/s;
const NO_SERVER = /^(no server running on |error connecting to .*\(No such file or directory\))/;

/** The server that `$TMUX` names. A socket's path may itself hold commas. */
export function serverOf(env: Environment): { socket: string; pid: number } | undefined {
  const [, socket, pid] = /^(.+),(\d+),-?\d+$/s.exec(env.TMUX ?? "") ?? [];
  return socket === undefined ? undefined : { socket, pid: Number(pid) };
}

/** Runs one tmux command, on the default server if there is no `socket`. */
export function tmux(socket: string | undefined, args: string[], options: CallOptions): Promise<Reply | Unknown> {
  // tmux takes a trailing semicolon for the end of the command. Without -u it mangles all that is not ASCII.
  const words = args.map((word) => word.replace(/;$/, "\\;"));
  return runProgram("tmux", ["-u", ...(socket === undefined ? [] : ["-S", socket]), ...words], options);
}

/** Escapes text for an option that tmux expands as a format. It leaves any run of `#` before a `[` as it is. */
export function literal(text: string): string {
  return text.replace(/#+\[?/g, (run) => (run.endsWith("[") ? run : run + run));
}

export async function listPanes(socket: string | undefined, options: CallOptions): Promise<TmuxListing> {
  const reply = await tmux(socket, ["list-panes", "-a", "-F", FORMAT], options);
  if (reply.verdict === "unknown") return reply;
  // A server with `exit-empty` off and no session has nothing to take as the command's target.
  if (!reply.ok && reply.stderr === "no current target") return { verdict: "listed", panes: [] };
  if (!reply.ok)
    return { verdict: NO_SERVER.test(reply.stderr) ? "no-server" : "unknown", detail: reply.failureDetail };
  const panes: TmuxPane[] = [];
  for (const line of reply.stdout.split("\n")) {
    const [, server, sessionId = "", created, id, pid, dead, code, signal, died, sessionName = ""] =
      ROW.exec(line) ?? [];
    if (id === undefined) return unknown("tmux printed something other than a list of panes");
    panes.push({
      serverPid: Number(server),
      sessionId,
      sessionName,
      createdAt: Number(created) * 1000,
      id,
      pid: Number(pid),
      dead: dead === "1",
      exitCode: code ? Number(code) : null,
      signal: signal || null,
      diedAt: died ? Number(died) * 1000 : null,
    });
  }
  return { verdict: "listed", panes };
}
