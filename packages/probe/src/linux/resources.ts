import { readdirSync } from "node:fs";
import { endianness } from "node:os";
import { errnoOf } from "../errors.js";
import { listenersReachedAt } from "../listeners.js";
import { unknown } from "../system.js";
import type { Unknown, Usage } from "../types.js";
import { isMissing, readLink, readText } from "./files.js";

/** USER_HZ, which is 100 on every architecture that Node runs on. */
const MS_PER_TICK = 10;
const LISTEN = "0A";

export function readUsage(procRoot: string, pid: number): Usage | undefined {
  const times = readText(`${procRoot}/${pid}/stat`).value?.split(") ").at(-1)?.split(" ").slice(11, 15);
  // Proportional size, so that pages which a tree's processes share are counted once. Not everyone may read it.
  const proportional = /^Pss: +(\d+) kB/m.exec(readText(`${procRoot}/${pid}/smaps_rollup`).value ?? "")?.[1];
  const kilobytes = proportional ?? /^VmRSS:\s+(\d+) kB/m.exec(readText(`${procRoot}/${pid}/status`).value ?? "")?.[1];
  if (!times || kilobytes === undefined) return undefined;
  return {
    cpuMs: times.reduce((sum, ticks) => sum + Number(ticks), 0) * MS_PER_TICK,
    memoryBytes: Number(kilobytes) * 1024,
  };
}

/** The kernel prints an address as 32-bit words in hex, each in the machine's byte order. */
function parseAddress(hex: string): string {
  const bytes = Buffer.from(hex, "hex");
  if (endianness() === "LE") bytes.swap32();
  return bytes.length === 4 ? bytes.join(".") : bytes.toString("hex").replace(/.{4}(?!$)/g, "$&:");
}

/** The listening TCP ports of this network namespace, by the inode of their socket. */
function listeners(procRoot: string, address: string | undefined): Map<string, number> | Unknown {
  let rows: string[] = [];
  for (const table of ["tcp", "tcp6"]) {
    const { value, errno } = readText(`${procRoot}/net/${table}`);
    // A kernel without IPv6 has no table for it.
    if (errno !== undefined && !(table === "tcp6" && errno === "ENOENT"))
      return unknown("hidden", `reading ${procRoot}/net/${table} failed with ${errno}`);
    rows = rows.concat(value?.split("\n") ?? []);
  }
  const listening = rows.map((row) => row.trim().split(/\s+/)).filter((fields) => fields[3] === LISTEN);
  const sockets = listening.map((fields) => {
    const [host = "", port = ""] = fields[1]?.split(":") ?? [];
    return { link: `socket:[${fields[9]}]`, address: parseAddress(host), port: Number.parseInt(port, 16) };
  });
  return new Map(listenersReachedAt(sockets, address).map(({ link, port }) => [link, port]));
}

export function portReader(procRoot: string, address?: string): (pid: number) => number[] | Unknown {
  const ports = listeners(procRoot, address);
  if (!(ports instanceof Map)) return () => ports;
  return (pid) => {
    const folder = `${procRoot}/${pid}/fd`;
    try {
      const files = ports.size > 0 ? readdirSync(folder) : [];
      return files.flatMap((file) => ports.get(readLink(`${folder}/${file}`).value ?? "") ?? []);
    } catch (error) {
      const errno = errnoOf(error);
      return isMissing(errno) ? [] : unknown("hidden", `reading ${folder} failed with ${errno}`);
    }
  };
}
