// Lists a store again and again, and tells its parent what it was told and when.
import { setTimeout as sleep } from "node:timers/promises";
import { localClient } from "@lifesign/control";
import { openMonitor } from "@lifesign/monitor";
import { now } from "./kernel.js";
import type { Sighting } from "./model.js";

const [home, mode] = process.argv.slice(2);
const monitor = openMonitor({ home, readOnly: mode === "read-only" });
const client = localClient({ home });

/** Undefined while the daemon is down, or if one page cannot hold all. */
async function listThroughApi(): Promise<Sighting["sessions"] | undefined> {
  try {
    const { sessions, nextOffset } = await client.list({ all: true, limit: 1000 });
    return nextOffset === null ? sessions : undefined;
  } catch (error) {
    if (["UNREACHABLE", "UNAUTHORIZED"].includes((error as { code?: string }).code ?? "")) return undefined;
    throw error;
  }
}

while (process.connected) {
  const from = now();
  const sessions = mode === "api" ? await listThroughApi() : (await monitor.list({ all: true })).sessions;
  const sighting = sessions && ({ from, to: now(), sessions } satisfies Sighting);
  if (sighting) await new Promise((sent) => process.send?.(sighting, sent));
  await sleep(150);
}
