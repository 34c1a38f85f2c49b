import { listenersReachedAt } from "../listeners.js";
import type { Usage } from "../types.js";

/** From `ps -o pid= -o rss= -o time=`, whose time reads like 1:02.50 or 1-02:03:04. */
export function parseUsage(output: string): Map<number, Usage> {
  const rows = output.matchAll(/^ *(\d+) +(\d+) +(?:(\d+)-)?([\d:.]+) *$/gm);
  return new Map(
    [...rows].map(([, pid, kilobytes, days = 0, clock = ""]) => {
      const seconds = clock.split(":").reduce((sum, part) => sum * 60 + Number(part), 0) + Number(days) * 86_400;
      return [Number(pid), { cpuMs: Math.round(seconds * 1000), memoryBytes: Number(kilobytes) * 1024 }];
    }),
  );
}

/** From `lsof -F pn`: a line `p123` for each process, then a line such as `n*:8080` for each of its sockets. */
export function parsePorts(output: string, address?: string): Map<number, number[]> {
  const sockets = output
    .split(/^p/m)
    .slice(1)
    .flatMap((text) =>
      [...text.matchAll(/^n\[?(.*?)\]?:(\d+)$/gm)].map(([, host = "", port]) => ({
        pid: Number.parseInt(text, 10),
        address: host,
        port: Number(port),
      })),
    );
  const ports = new Map<number, number[]>();
  for (const { pid, port } of listenersReachedAt(sockets, address)) ports.set(pid, [...(ports.get(pid) ?? []), port]);
  return ports;
}
