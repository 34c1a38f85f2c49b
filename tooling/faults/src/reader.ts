// Lists a store again and again, and tells its parent what it was told and when.
import { setTimeout as sleep } from "node:timers/promises";
import { openMonitor } from "@lifesign/monitor";
import { now } from "./kernel.js";
import type { Sighting } from "./model.js";

const [home, mode] = process.argv.slice(2);
const monitor = openMonitor({ home, readOnly: mode === "read-only" });
while (process.connected) {
  const from = now();
  const { sessions } = await monitor.list({ all: true });
  const sighting: Sighting = { from, to: now(), sessions };
  await new Promise((sent) => process.send?.(sighting, sent));
  await sleep(150);
}
