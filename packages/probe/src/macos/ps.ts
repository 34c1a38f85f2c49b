import type { Row } from "../system.js";
import type { Scope } from "../types.js";

/** The name comes last because it may hold spaces. */
export const COLUMNS = ["pid", "ppid", "pgid", "state", "lstart", "ucomm"];

const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
const LINE =
  /^ *(\d+) +(\d+) +(\d+) +(\S+) +(?:Sun|Mon|Tue|Wed|Thu|Fri|Sat) (\w{3}) +(\d\d?) (\d\d:\d\d:\d\d) (\d{4})(?: +(.*))?$/s;
/** BSD ps can print a dash for a start that it no longer knows. One such row must not hide all the others. */
const ZOMBIE_WITHOUT_START = /^ *\d+ +\d+ +\d+ +Z\S* +-( |$)/;

/** Parses `ps` output in the C locale and UTC. Undefined unless every line is whole and understood. */
export function parseTable(output: string, scope: Scope): Map<number, Row> | undefined {
  if (!output.endsWith("\n")) return undefined;
  const rows = new Map<number, Row>();
  for (const line of output.slice(0, -1).split("\n")) {
    if (ZOMBIE_WITHOUT_START.test(line)) continue;
    const row = parseRow(line, scope);
    if (!row || rows.has(row.entry.identity.pid)) return undefined;
    rows.set(row.entry.identity.pid, row);
  }
  return rows;
}

function parseRow(line: string, scope: Scope): Row | undefined {
  const [, pid, parentPid, groupId, state, month = "", day = "", time, year, name = ""] = LINE.exec(line) ?? [];
  const monthNumber = String(MONTHS.indexOf(month) + 1).padStart(2, "0");
  const startedAt = Date.parse(`${year}-${monthNumber}-${day.padStart(2, "0")}T${time}Z`);
  if (state === undefined || Number.isNaN(startedAt)) return undefined;
  const entry = {
    // The kernel keeps the start as it was at the fork, so a later step of the clock does not move it.
    identity: { ...scope, pid: Number(pid), start: String(startedAt / 1000) },
    parentPid: Number(parentPid),
    groupId: Number(groupId),
    sessionId: null,
    name: name.trimEnd(),
    paused: state.startsWith("T"),
  };
  return { verdict: "found", entry, zombie: state.startsWith("Z") };
}

/**
 * `ps -E` prints the environment after the command, all joined by spaces. Taking the plain command off the
 * front keeps an argument from passing for an entry.
 */
export function parseEnvironments(commands: string, withEnvironments: string): Map<number, string[]> {
  const plain = byPid(commands);
  const environments = new Map<number, string[]>();
  for (const [pid, line] of byPid(withEnvironments)) {
    const command = plain.get(pid);
    if (command === undefined || !line.startsWith(`${command} `)) continue;
    environments.set(pid, line.slice(command.length + 1).split(/ (?=[A-Za-z_]\w*=)/));
  }
  return environments;
}

function byPid(output: string): Map<number, string> {
  return new Map([...output.matchAll(/^ *(\d+) (.*)$/gm)].map(([, pid, rest = ""]) => [Number(pid), rest.trimEnd()]));
}
