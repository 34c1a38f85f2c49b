import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isSystemError } from "@lifesign/internal/system-error";
import { writeAtomically } from "@lifesign/internal/write-file";
import * as z from "zod/mini";
import { isConfigError } from "../../core/config.js";
import { MonitorError } from "../../core/errors.js";
import type { Parts } from "../../core/parts.js";

export interface QueueSettings {
  /** How many of its jobs may run at once. */
  limit: number;
  /** A paused queue starts nothing. Its running jobs go on. */
  paused: boolean;
}

export const DEFAULT_QUEUE: Readonly<QueueSettings> = Object.freeze({ limit: 1, paused: false });

export const QUEUE_LIMIT = { type: "integer", min: 1, max: 10_000 } as const;

const schema = z.object({
  version: z.literal(1),
  queues: z.array(
    z.object({
      name: z.string().check(z.minLength(1)),
      limit: z.int().check(z.gte(QUEUE_LIMIT.min), z.lte(QUEUE_LIMIT.max)),
      paused: z.boolean(),
    }),
  ),
});

const pathOf = ({ home }: Parts<"home">) => join(home, "queues.json");

/** A file that cannot be read may have paused a queue, so it is an error and not the defaults. */
export function readQueues(parts: Parts<"home">): Map<string, QueueSettings> {
  const path = pathOf(parts);
  if (!existsSync(path)) return new Map();
  try {
    const parsed = schema.safeParse(JSON.parse(readFileSync(path, "utf8")));
    if (parsed.success) return new Map(parsed.data.queues.map(({ name, ...settings }) => [name, settings]));
  } catch (error) {
    if (isSystemError(error)) throw new MonitorError("INVALID_CONFIG", `Cannot read ${path} (${error.code}).`);
    if (!(error instanceof SyntaxError)) throw error;
  }
  throw new MonitorError("INVALID_CONFIG", `${path} is damaged or newer. Delete it to give each queue its defaults.`);
}

/** As `readQueues`, for callers that can go on without the file. */
export function tryReadQueues(parts: Parts<"home">): Map<string, QueueSettings> | Error {
  try {
    return readQueues(parts);
  } catch (error) {
    if (isConfigError(error)) return error;
    throw error;
  }
}

export function writeQueues(parts: Parts<"home">, queues: Map<string, QueueSettings>): void {
  const list = [...queues].map(([name, settings]) => ({ name, ...settings }));
  writeAtomically(pathOf(parts), `${JSON.stringify({ version: 1, queues: list })}\n`);
}
