import type { Parts, ResolveParts } from "../core/parts.js";
import { assessRef } from "../core/resolve.js";
import type { Session } from "../core/session.js";
import { toSession } from "../core/session-view.js";
import { waitForEnd } from "../core/wait.js";

export interface WaitOptions {
  /** After this long, the session is returned as it is, not ended. */
  timeoutMs?: number;
  signal?: AbortSignal;
}

export async function wait(
  parts: ResolveParts & Parts<"until">,
  ref: string,
  { timeoutMs, signal }: WaitOptions,
): Promise<Session> {
  const deadline = performance.now() + (timeoutMs ?? Number.POSITIVE_INFINITY);
  return toSession(await waitForEnd(parts, await assessRef(parts, ref, "read"), { deadline, signal }));
}
