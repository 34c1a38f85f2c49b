import { once } from "node:events";
import { get, type IncomingMessage } from "node:http";
import { json } from "node:stream/consumers";
import type { DaemonHealth } from "@lifesign/client";
import { errorSchema, healthSchema } from "@lifesign/client/schemas";
import { createProbe } from "@lifesign/probe";
import type { Discovery } from "./files.js";
import { endpointOf, type FindOptions, findDaemon } from "./find.js";

/** `running` means that it answered an authenticated request, and `stopped` that nothing holds its lock. */
export type DaemonStatus =
  | ({ state: "running"; url: string; reason: string } & DaemonHealth)
  | { state: "stopped" | "unknown"; url: string | null; reason: string; pid: number | null; version: string | null };

export interface StatusOptions extends FindOptions {
  /** How long to wait for the daemon's answer. The default is 5,000. */
  answerMs?: number;
}

const NOWHERE = { pid: null, url: null, version: null };
const STOPPED = { state: "stopped", ...NOWHERE, reason: "Nothing holds its lock." } as const;

/** Uses node:http and not the client, whose `fetch` is slow to load and crashes Node under `ulimit -v`. */
async function askHealth(discovery: Discovery, answerMs: number): Promise<DaemonHealth | string> {
  const signal = AbortSignal.timeout(answerMs);
  const { url, token } = endpointOf(discovery);
  const request = get(`${url}/v1/health`, { headers: { Authorization: `Bearer ${token}` }, agent: false, signal });
  try {
    const [response] = (await once(request, "response")) as [IncomingMessage];
    const body = await json(response);
    const health = response.statusCode === 200 ? healthSchema.safeParse(body).data : undefined;
    return health ?? `its answer was ${errorSchema.safeParse(body).data?.error.code ?? "BAD_RESPONSE"}`;
  } catch (error) {
    if (signal.aborted) return `it gave no answer within ${answerMs / 1000} s`;
    if (error instanceof SyntaxError) return "its answer was BAD_RESPONSE";
    // Every fault of the network or of HTTP's parser has a code.
    if (!(error instanceof Error && "code" in error)) throw error;
    return "its port cannot be reached from here";
  } finally {
    request.on("error", () => undefined).destroy();
  }
}

export async function daemonStatus({
  home,
  probe = createProbe(),
  answerMs = 5_000,
}: StatusOptions = {}): Promise<DaemonStatus> {
  const found = findDaemon({ home, probe });
  if (!found.held) return STOPPED;
  const { discovery } = found;
  if (!discovery) {
    return { state: "unknown", ...NOWHERE, reason: "A process holds its lock, but has not said where it serves." };
  }
  const { url } = endpointOf(discovery);
  const liveness = probe.check(discovery.process);
  const paused = liveness.verdict === "alive" && liveness.paused;
  const answer = paused ? "it is suspended" : await askHealth(discovery, answerMs);
  if (typeof answer !== "string")
    return { state: "running", url, ...answer, reason: "It holds its lock, and answered." };
  if (!findDaemon({ home, probe }).held) return STOPPED;
  const { pid } = discovery.process;
  return {
    state: "unknown",
    pid,
    url,
    version: discovery.version,
    reason: `PID ${pid} holds its lock, but ${answer}.`,
  };
}
