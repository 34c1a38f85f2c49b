import { commandLine } from "./command-line.js";

/** The fields of a process that an ended agent has left running. */
export interface LeftoverFields {
  pid: number;
  parentPid: number;
  command: string[];
  ports: number[] | null;
}

/** One line for each process that listens or has no child, those that listen first. The shells around them say little. */
export function leftoverLines(leftovers: readonly LeftoverFields[]): string[] {
  const parents = new Set(leftovers.map(({ parentPid }) => parentPid));
  const listens = ({ ports }: LeftoverFields) => Number(Boolean(ports?.length));
  return leftovers
    .filter((leftover) => listens(leftover) || !parents.has(leftover.pid))
    .sort((a, b) => listens(b) - listens(a))
    .map(({ pid, command, ports }) => {
      const where = ports?.length ? ` on port${ports.length > 1 ? "s" : ""} ${ports.join(", ")}` : "";
      return `PID ${pid}${where}: ${commandLine(command)}`;
    });
}
