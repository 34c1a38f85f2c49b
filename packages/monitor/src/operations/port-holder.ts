import { once } from "node:events";
import { isSystemError } from "@lifesign/internal/system-error";
import { MonitorError } from "../core/errors.js";
import type { Parts } from "../core/parts.js";

/** What listens on a TCP port. `pid` is null if this user cannot see the process. */
export interface PortHolder {
  pid: number | null;
  sessionId: string | null;
  /** A sentence that names it. */
  message: string;
}

/** On macOS a listener on one address does not keep others from the wildcard, so each is tried. */
const ADDRESSES = ["127.0.0.1", "::1", "0.0.0.0", "::"];

/** The process of macOS's AirPlay Receiver, which takes the ports 5000 and 7000 on every new Mac. */
const AIRPLAY_PROCESS = "ControlCenter";
const AIRPLAY_PORTS = [5000, 7000];

export async function isListenedOn(port: number): Promise<boolean> {
  const { createServer } = await import("node:net");
  for (const host of ADDRESSES) {
    const server = createServer((socket) => socket.destroy());
    try {
      await once(server.listen({ port, host, exclusive: true }), "listening");
      await once(server.close(), "close");
    } catch (error) {
      if (isSystemError(error, "EADDRINUSE")) return true;
      // A machine without IPv6, or a port that this user may not open, shows no listener.
      if (!isSystemError(error)) throw error;
    }
  }
  return false;
}

/** Looks among the processes that this user can see. It never opens the port, which a job may be about to do. */
export function visibleHolder({ probe, store }: Parts<"probe" | "store">, port: number): PortHolder | undefined {
  const first = probe.identify(1);
  const tree = first.verdict === "alive" ? probe.tree({ roots: [first.identity] }) : undefined;
  const processes = tree?.verdict === "listed" ? tree.members : [];
  const ports = probe.ports(processes.map(({ identity }) => identity));
  const listener = processes[ports.findIndex((own) => Array.isArray(own) && own.includes(port))];
  if (!listener) return undefined;

  const { pid } = listener.identity;
  if (listener.name === AIRPLAY_PROCESS && AIRPLAY_PORTS.includes(port)) {
    const message = `Port ${port} is held by macOS's AirPlay Receiver (PID ${pid}), which System Settings can turn off.`;
    return { pid, sessionId: null, message };
  }
  const lineage = probe.ancestors(pid).map(({ identity }) => identity.pid);
  const jobs = store.sessions.list({ kind: "job", live: true });
  const [job] = lineage.flatMap((ancestor) =>
    jobs.filter(({ keeper }) => keeper?.pid === ancestor && probe.check(keeper).verdict === "alive"),
  );
  const who = job
    ? `${job.name ? `${job.name} (${job.id})` : `job ${job.id}`}, which runs in ${job.cwd}`
    : `${listener.name} (PID ${pid})`;
  return { pid, sessionId: job?.id ?? null, message: `Port ${port} is held by ${who}.` };
}

/** Undefined if nothing listens on the port. */
export async function portHolder(parts: Parts<"probe" | "store">, port: number): Promise<PortHolder | undefined> {
  if (!Number.isInteger(port) || port < 1 || port > 65_535)
    throw new MonitorError("INVALID_OPTION", "A port must be a whole number from 1 to 65535.");
  if (!(await isListenedOn(port))) return undefined;
  const message = `Port ${port} is held by a process that cannot be seen from here, such as another user's or a container's.`;
  return visibleHolder(parts, port) ?? { pid: null, sessionId: null, message };
}

export async function requireFreePort(parts: Parts<"probe" | "store">, port: number): Promise<void> {
  const holder = await portHolder(parts, port);
  if (holder) throw new MonitorError("PORT_HELD", `${holder.message} Stop that, or set the port to "auto".`);
}
