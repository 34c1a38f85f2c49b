import type { Policy } from "./policy.js";

const LOOPBACK_PORT = /^https?:\/\/(?:localhost|127\.0\.0\.1|\[::1\]):(\d+)/;

/** The port that a job was given, or else the one that its readiness checks expect it to listen on. */
export function portOf({ port, ready }: Policy = {}): number | null {
  if (typeof port === "number") return port;
  return ready?.port ?? (Number(ready?.http && LOOPBACK_PORT.exec(ready.http)?.[1]) || null);
}
