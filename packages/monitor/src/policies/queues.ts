import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import type { Context } from "../context.js";
import { isSystemError, MonitorError } from "../errors.js";
import { writePrivately } from "../private-file.js";
import { queueLimit, queueName } from "./policy.js";

export interface QueueSettings {
  /** How many of its jobs may run at once. */
  limit: number;
  /** A paused queue starts nothing. Its running jobs go on. */
  paused: boolean;
}

export const DEFAULT_QUEUE: Readonly<QueueSettings> = Object.freeze({ limit: 1, paused: false });

const schema = z.object({
  version: z.literal(1),
  queues: z.array(z.object({ name: queueName, limit: queueLimit, paused: z.boolean() })),
});

const pathOf = ({ home }: Context) => join(home, "queues.json");

/** A file that cannot be read may have paused a queue, so it is an error and not the defaults. */
export function readQueues(context: Context): Map<string, QueueSettings> {
  const path = pathOf(context);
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

export function writeQueues(context: Context, queues: Map<string, QueueSettings>): void {
  const list = [...queues].map(([name, settings]) => ({ name, ...settings }));
  writePrivately(pathOf(context), `${JSON.stringify({ version: 1, queues: list })}\n`);
}
