import type { Log } from "@lifesign/logs";
import type { LogOptions } from "../core/backend.js";
import type { ResolveParts } from "../core/parts.js";
import { findRef } from "../core/resolve.js";

/** A session's log. Following it ends when no more can come, even if its keeper was killed. */
export async function logOf(parts: ResolveParts, ref: string, options: LogOptions = {}): Promise<Log> {
  const record = await findRef(parts, ref, "read");
  return parts.backends.of(record).log(record, options);
}
