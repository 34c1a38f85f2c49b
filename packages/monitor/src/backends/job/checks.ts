import { once } from "node:events";
import { exitText } from "@lifesign/format";
import { isSystemError } from "@lifesign/internal/system-error";
import { type JobHandle, SupervisorError } from "@lifesign/supervisor";
import type { Parts } from "../../core/parts.js";
import type { ReadyOptions } from "../../core/policy.js";

/** `unknown`: the check could not be made. `detail` is a clause. */
export type CheckResult = { verdict: "passed" } | { verdict: "failed" | "unknown"; detail: string };

const TIMEOUT_MS = 5_000;
const PASSED: CheckResult = { verdict: "passed" };
const failed = (detail: string): CheckResult => ({ verdict: "failed", detail });

/** That something answers on a port says nothing of the job, so the socket must be one of its own. */
function checkPort(
  { supervisor, probe }: Parts<"probe" | "supervisor">,
  job: JobHandle,
  port: number,
  address?: string,
): CheckResult {
  const tree = supervisor.processes(job);
  if (tree.verdict === "unknown") return { verdict: "unknown", detail: tree.detail };
  const answers = probe.ports(
    tree.members.map(({ identity }) => identity),
    address,
  );
  if (answers.some((ports) => Array.isArray(ports) && ports.includes(port))) return PASSED;
  for (const answer of answers) {
    if (!Array.isArray(answer))
      return { verdict: "unknown", detail: `cannot tell whose port ${port} is: ${answer.detail}` };
  }
  if (address === undefined) return failed(`no process of the job listens on port ${port}`);
  return failed(`the job listens on port ${port}, but what answers there at ${address} is not one of its processes`);
}

async function checkHttp(
  parts: Parts<"probe" | "supervisor">,
  job: JobHandle,
  address: string,
  signal: AbortSignal,
): Promise<CheckResult> {
  const url = new URL(address);
  const secure = url.protocol === "https:";
  const port = Number(url.port || (secure ? 443 : 80));
  const isLocal = /^(localhost|.*\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(url.hostname);
  if (isLocal) {
    const owned = checkPort(parts, job, port);
    if (owned.verdict !== "passed") return owned;
  }
  // Not fetch, which refuses some ports and keeps connections open.
  const { get } = await (secure ? import("node:https") : import("node:http"));
  const where = `${url.origin}${url.pathname}`;
  const request = get(url, { agent: false, signal });
  try {
    const [{ statusCode, socket }] = await once(request, "response");
    // One port can have a listener on each address, and only the connection tells which address a name led to.
    const answerer = isLocal ? checkPort(parts, job, port, socket.remoteAddress) : PASSED;
    if (answerer.verdict !== "passed") return answerer;
    return statusCode < 400 ? PASSED : failed(`${where} answered with status ${statusCode}`);
  } catch (error) {
    if (signal.aborted) return failed(`${where} did not answer within ${TIMEOUT_MS / 1000}s`);
    return failed(`${where} did not answer (${(error as NodeJS.ErrnoException).code ?? error})`);
  } finally {
    request.on("error", () => undefined).destroy();
  }
}

async function checkCommand(
  { supervisor }: Parts<"supervisor">,
  { id }: JobHandle,
  line: string,
  signal: AbortSignal,
): Promise<CheckResult> {
  try {
    const exit = await supervisor.runCheck(id, line, { signal });
    if (exit.code === 0) return PASSED;
    const how = exitText(exit);
    const lacking = exit.unrestored.length > 0 ? `, and ran without the job's ${exit.unrestored.join(" and ")}` : "";
    return failed(`its check command ${how}${lacking}`);
  } catch (error) {
    if (signal.aborted) return failed(`its check command did not end within ${TIMEOUT_MS / 1000}s`);
    if (!(isSystemError(error) || error instanceof SupervisorError)) throw error;
    return { verdict: "unknown", detail: `its check command could not be run (${error.message})` };
  }
}

/** Runs a job's health checks in turn, and gives the first that does not pass. */
export async function runChecks(
  parts: Parts<"probe" | "supervisor">,
  job: JobHandle,
  { port, http, cmd }: ReadyOptions,
  cancel: AbortSignal,
) {
  const checks = [
    port !== undefined && (() => checkPort(parts, job, port)),
    http !== undefined && ((signal: AbortSignal) => checkHttp(parts, job, http, signal)),
    cmd !== undefined && ((signal: AbortSignal) => checkCommand(parts, job, cmd, signal)),
  ];
  for (const check of checks.filter((check) => check !== false)) {
    // Not AbortSignal.any: on Node 20 each signal made that way stays referenced from one that lives for weeks.
    const limit = new AbortController();
    const abort = () => limit.abort();
    const timer = setTimeout(abort, TIMEOUT_MS);
    cancel.addEventListener("abort", abort);
    const result = await Promise.resolve(check(limit.signal)).finally(() => {
      clearTimeout(timer);
      cancel.removeEventListener("abort", abort);
    });
    cancel.throwIfAborted();
    if (result.verdict !== "passed") return result;
  }
  return PASSED;
}
