import { closeSync, openSync, readSync, statSync } from "node:fs";
import { unlessSystemError } from "@lifesign/internal/system-error";
import type { ControllingTerminal } from "../types.js";
import { readLink, readPids, readText } from "./files.js";
import { parseStat } from "./stat.js";

export function readOpenFiles(procRoot: string, pid: number): string[] | undefined {
  const folder = `${procRoot}/${pid}/fd`;
  const targets = readPids(folder).value?.map((descriptor) => readLink(`${folder}/${descriptor}`).value ?? "");
  return targets?.filter((target) => target.startsWith("/"));
}

export function readTerminal(procRoot: string, pid: number): ControllingTerminal | null | undefined {
  const stat = parseStat(readText(`${procRoot}/${pid}/stat`).value ?? "");
  if (!stat) return undefined;
  if (stat.terminal === 0) return null;
  const input = `${procRoot}/${pid}/fd/0`;
  const isInput = unlessSystemError(() => statSync(input).rdev) === stat.terminal;
  return {
    device: String(stat.terminal),
    path: isInput ? input : null,
    isInput,
    foreground: stat.foregroundGroupId === stat.groupId,
  };
}

/** The PIDs whose name passes the test. It reads each name into one buffer, as this runs for every process. */
export function pidsNamed(
  procRoot: string,
  test: (name: string, pid: number) => boolean,
  skip?: ReadonlySet<number>,
): number[] {
  const buffer = Buffer.allocUnsafe(64);
  const nameOf = (pid: number) => {
    const file = openSync(`${procRoot}/${pid}/comm`, "r");
    try {
      return buffer.toString("utf8", 0, readSync(file, buffer, 0, buffer.length, 0) - 1);
    } finally {
      closeSync(file);
    }
  };
  return (readPids(procRoot).value ?? []).filter(
    (pid) => !skip?.has(pid) && test(unlessSystemError(() => nameOf(pid)) ?? "", pid),
  );
}
