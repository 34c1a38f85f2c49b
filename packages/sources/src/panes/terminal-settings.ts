import { type CallOptions, runProgram, type Unknown, unknown } from "../program.js";

/** How a terminal device is set. */
export interface TerminalSettings {
  verdict: "read";
  /** It hands over whole lines. A program that reads key by key turns this off. */
  canonical: boolean;
  size: { columns: number; rows: number };
}

/** Asks `stty` about the terminal at a path. */
export async function readTerminalSettings(
  path: string,
  options: Pick<CallOptions, "env" | "signal">,
): Promise<TerminalSettings | Unknown> {
  const env = { PATH: `/bin:/usr/bin:${options.env.PATH ?? ""}`, LC_ALL: "C" };
  const reply = await runProgram("stty", [process.platform === "linux" ? "-F" : "-f", path, "-a"], { ...options, env });
  if (reply.verdict === "unknown") return reply;
  if (!reply.ok) return unknown(reply.failureDetail);
  // Linux prints "rows 24;" and the BSDs "24 rows;".
  const count = (name: string) =>
    Number(new RegExp(`${name} (\\d+);|(\\d+) ${name};`).exec(reply.stdout)?.slice(1).join("") ?? 0);
  const canonical = !/(^|\s)-icanon\b/.test(reply.stdout);
  return { verdict: "read", canonical, size: { columns: count("columns"), rows: count("rows") } };
}
