import { isSystemError } from "@lifesign/internal/system-error";
import { LogError } from "@lifesign/logs";
import { SupervisorError } from "@lifesign/supervisor";
import { MonitorError } from "../core/errors.js";
import type { ResolveParts } from "../core/parts.js";
import { logOf } from "./logs.js";

/** The end of a session's output, to go with a message. A log that cannot be read must not cost the message. */
export async function lastLines(parts: ResolveParts, id: string, tail: number): Promise<string[]> {
  if (tail === 0) return [];
  const lines = new Map<number | symbol, string>();
  try {
    for await (const batch of (await logOf(parts, id)).lines({ tail })) {
      for (const item of batch) {
        if (item.type === "line") lines.set(item.id, item.text);
        else lines.set(Symbol(), "[some output was not kept]");
      }
    }
  } catch (error) {
    if (error instanceof MonitorError) return []; // It has no log, or has just been removed.
    if (!(error instanceof LogError || error instanceof SupervisorError || isSystemError(error))) throw error;
    return ["[the log could not be read]"];
  }
  return [...lines.values()].slice(-tail);
}
