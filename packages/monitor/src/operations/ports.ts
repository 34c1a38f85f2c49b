// Chooses the ports of jobs that ask for "auto".
import { createHash, randomUUID } from "node:crypto";
import { isWebAddress } from "@lifesign/format";
import { PORT_REFERENCE } from "@lifesign/internal/job-options/formats";
import type { SessionRecord } from "@lifesign/store";
import { detailIfReadable } from "../core/details.js";
import { MonitorError } from "../core/errors.js";
import type { Parts } from "../core/parts.js";
import { checkPolicy, invalidOption } from "../core/policy.js";
import { portOf } from "../core/port.js";
import type { RunOptions } from "../core/run-options.js";
import { isListenedOn } from "./port-holder.js";

/** Above the ports that people choose by hand, and below those that systems give to outgoing connections. */
const FIRST_PORT = 20_000;
const PORT_COUNT = 12_000;

const portOfRecord = (record: SessionRecord) => portOf(detailIfReadable(record, "policy"));

/** A key leads to the same port each time, so a job usually gets its port back even after its sessions are pruned. */
function candidatesFor(key: string): number[] {
  const start = createHash("sha256").update(key).digest().readUInt32BE();
  return Array.from({ length: PORT_COUNT }, (_, step) => FIRST_PORT + ((start + step) % PORT_COUNT));
}

/** A port for each key, in order: that of the key's latest session where it can be kept, or else a free one. */
export async function choosePorts({ store }: Parts<"store">, keys: readonly string[]): Promise<number[]> {
  const live = store.sessions.list({ kind: "job", live: true });
  const chosen: number[] = [];
  async function choose(key: string): Promise<number> {
    const [latest] = store.sessions.list({ key, limit: 1 });
    const last = (latest && portOfRecord(latest)) ?? 0;
    const kept = last >= FIRST_PORT && last < FIRST_PORT + PORT_COUNT ? [last] : [];
    if (kept.length > 0 && latest?.keeper && !latest.ending) return last;
    // A job that is starting or waits for a restart does not listen yet.
    const promised = new Set([...chosen, ...live.filter((record) => record.key !== key).map(portOfRecord)]);
    for (const port of [...kept, ...candidatesFor(key)])
      if (!promised.has(port) && !(await isListenedOn(port))) return port;
    throw new MonitorError("PORT_HELD", `No port from ${FIRST_PORT} to ${FIRST_PORT + PORT_COUNT - 1} is free.`);
  }
  for (const key of keys) chosen.push(await choose(key));
  return chosen;
}

/** The options with their port chosen, passed as `PORT`, and waited for unless they have another check or a schedule. */
export async function withPort(parts: Parts<"store">, options: RunOptions): Promise<RunOptions> {
  const { port: asked, ready, key, name, cwd } = options;
  if (asked === undefined || options.on) {
    if (typeof ready?.http === "string" && ready.http.search(PORT_REFERENCE) >= 0 && !isWebAddress(ready.http))
      throw invalidOption("the URL of the readiness check refers to PORT, so the job needs a port");
    return options;
  }
  const hasCheck = checkPolicy(options).ready !== undefined;
  const seed = key ?? (name ? `${cwd ?? process.cwd()}:${name}` : randomUUID());
  const [port] = asked === "auto" ? await choosePorts(parts, [seed]) : [asked];
  const http = ready?.http?.replace(PORT_REFERENCE, String(port));
  const waits = !hasCheck && !options.cron && !options.at;
  return {
    ...options,
    port,
    env: { ...(options.env ?? process.env), PORT: String(port) },
    ready: { ...ready, http, ...(waits && { port }) },
  };
}
