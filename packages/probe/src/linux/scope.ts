import { hostname } from "node:os";
import { hashMachineId } from "../machine-id.js";
import type { Scope } from "../types.js";
import { readLink, readText } from "./files.js";

/** The kernel gives the initial time namespace this fixed inode number. */
const INITIAL_TIME_NAMESPACE = "time:[4026531834]";

export function readScope(procRoot: string): Scope {
  return {
    host: readHost(),
    boot: readText(`${procRoot}/sys/kernel/random/boot_id`).value?.trim() || null,
    pidNamespace: readNamespace(procRoot),
  };
}

/** The host name and machine id together, as neither is unique. */
function readHost(): string {
  for (const path of ["/etc/machine-id", "/var/lib/dbus/machine-id"]) {
    const id = readText(path).value?.trim() ?? "";
    if (!/^[0-9a-f]{32}$/.test(id)) continue;
    return `${hostname()}/${hashMachineId(id)}`;
  }
  return hostname();
}

/** Start ticks shift with the reader's time namespace, so they compare only within one. */
function readNamespace(procRoot: string): string | null {
  const pids = readLink(`${procRoot}/self/ns/pid`).value;
  if (pids === undefined) return null;
  const time = readLink(`${procRoot}/self/ns/time`);
  if (time.errno === "ENOENT" || time.value === INITIAL_TIME_NAMESPACE) return pids;
  return time.value === undefined ? null : `${pids} ${time.value}`;
}

/** A /proc that was mounted in another PID namespace gives our numbers to other processes. */
export function showsOwnNamespace(procRoot: string): boolean {
  if (readLink(`${procRoot}/self`).value !== String(process.pid)) return false;
  // Our PID may be the same in both by chance. NSpid has a number for each namespace from the mount's down to ours.
  const status = readText(`${procRoot}/self/status`);
  if (status.value === undefined) return status.errno === "ENOENT";
  return !/^NSpid:\t\d+\t\d/m.test(status.value);
}
