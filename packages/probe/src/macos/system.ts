import { execFileSync } from "node:child_process";
import { hostname } from "node:os";
import { type ProcessTable, type Row, type System, unknown } from "../system.js";
import type { RunProgram, Unknown } from "../types.js";
import { COLUMNS, parseEnvironments, parseTable } from "./ps.js";
import { parsePorts, parseUsage } from "./resources.js";

const TIMEOUT_MS = 5000;
const MAX_OUTPUT_BYTES = 256 * 1024 * 1024;

const runProgram: RunProgram = (program, args, options) =>
  execFileSync(program, args, {
    ...options,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "ignore"],
    killSignal: "SIGKILL",
    maxBuffer: MAX_OUTPUT_BYTES,
  });

export function openMacos(run: RunProgram = runProgram): System {
  // kern.boottime moves when the clock is stepped. This id does not.
  const bootId = outputOf(run, "/usr/sbin/sysctl", ["-n", "kern.bootsessionuuid"]);
  const boot = typeof bootId === "string" && /^[0-9a-f-]{36}$/i.test(bootId.trim()) ? bootId.trim() : null;
  const scope = { host: hostname(), boot, pidNamespace: null };

  // Always -A: with -p, ps has one exit status for "no such process" and for its own failure.
  const ps = (columns: string[], ...flags: string[]) =>
    outputOf(run, "/bin/ps", ["-A", "-ww", ...flags, ...columns.flatMap((column) => ["-o", `${column}=`])]);

  function list(): Map<number, Row> | Unknown {
    const output = ps(COLUMNS);
    if (typeof output !== "string") return output;
    return parseTable(output, scope) ?? unknown("probe-failed", "the output of ps is not in the expected form");
  }

  const table: ProcessTable = {
    list,
    reader() {
      let rows: Map<number, Row> | Unknown | undefined;
      return (pid) => {
        rows ??= list();
        return rows instanceof Map ? (rows.get(pid) ?? { verdict: "missing" }) : rows;
      };
    },
    environments() {
      const commands = ps(["pid", "command"]);
      if (typeof commands !== "string") return () => commands;
      const withEnvironments = ps(["pid", "command"], "-E");
      if (typeof withEnvironments !== "string") return () => withEnvironments;
      const environments = parseEnvironments(commands, withEnvironments);
      return (pid) => environments.get(pid);
    },
    usage() {
      const output = ps(["pid", "rss", "time"]);
      const usage = typeof output === "string" ? parseUsage(output) : undefined;
      return (pid) => usage?.get(pid);
    },
    ports(address) {
      // lsof fails when it finds nothing, which then reads as unknown.
      const output = outputOf(run, "/usr/sbin/lsof", ["-nP", "-w", "-iTCP", "-sTCP:LISTEN", "-F", "pn"]);
      if (typeof output !== "string") return () => output;
      const ports = parsePorts(output, address);
      return (pid) => ports.get(pid) ?? [];
    },
    named(test, skip) {
      const rows = list();
      return rows instanceof Map
        ? [...rows.values()].filter(
            ({ entry: { name, identity } }) => !skip?.has(identity.pid) && test(name, identity.pid),
          )
        : [];
    },
    openFiles(pid) {
      const output = outputOf(run, "/usr/sbin/lsof", ["-nP", "-w", "-p", String(pid), "-F", "n"]);
      return typeof output === "string" ? (output.match(/(?<=^n)\/.*$/gm) ?? []) : undefined;
    },
    terminal(pid) {
      const output = ps(["pid", "pgid", "tpgid", "tty"]);
      const rows = typeof output === "string" ? output.split("\n").map((line) => line.trim().split(/ +/)) : [];
      const [, group, foregroundGroup, device] = rows.find(([first]) => first === String(pid)) ?? [];
      if (!device) return undefined;
      return device.startsWith("?")
        ? null
        : { device, path: `/dev/${device}`, isInput: null, foreground: group === foregroundGroup };
    },
    // ps joins arguments with spaces, so it cannot give an argv.
    describe: ({ name, identity }) => ({ name, command: null, cwd: null, startedAt: Number(identity.start) * 1000 }),
    // ps takes its table in one call, and starts are wall-clock times, which can run backwards.
    canBeParent: () => true,
  };
  return { scope, hasPidNamespaces: false, table };
}

function outputOf(run: RunProgram, program: string, args: string[]): string | Unknown {
  try {
    return run(program, args, { env: { LC_ALL: "C", TZ: "UTC0" }, timeout: TIMEOUT_MS });
  } catch (error) {
    // It could not start or timed out (code), it failed (status), or it was killed (signal).
    const { code, status, signal } = error as { code?: string; status?: number | null; signal?: string | null };
    const cause = code ?? signal ?? (typeof status === "number" ? `exit code ${status}` : undefined);
    if (cause === undefined) throw error;
    return unknown("probe-failed", `${program} failed with ${cause}`);
  }
}
