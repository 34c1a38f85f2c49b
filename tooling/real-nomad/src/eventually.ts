import { setTimeout as sleep } from "node:timers/promises";
import { until } from "@lifesign/testkit";

/** Bounds a hang. A client can take half a minute to find a server that has come back. */
const PATIENCE_MS = 180_000;
/** Most checks run a program, and must leave the cluster some of the machine. */
const REST_MS = 250;

/** `until`, at a cluster's pace. */
export function eventually<T>(what: string, check: () => T | Promise<T>) {
  return until(what, async () => (await check()) || sleep(REST_MS, undefined), PATIENCE_MS);
}
