import { validIdentitySchema } from "@lifesign/internal/identity";
import { lenient } from "@lifesign/internal/lenient";
import { foreignTextAsClause } from "@lifesign/internal/sentence";
import * as z from "zod/mini";
import { type Unknown, unknown } from "./program.js";
import type { Sighting } from "./source.js";

/** Calls a source, which may be an app's own. An exception or a timeout becomes an `unknown` verdict. */
export async function callWithTimeout<T>(
  name: string,
  limits: { timeoutMs: number; signal?: AbortSignal },
  call: (signal: AbortSignal) => T | Promise<T>,
): Promise<T | Unknown> {
  limits.signal?.throwIfAborted();
  const over = new AbortController();
  const abort = () => over.abort();
  const timer = setTimeout(abort, Math.min(limits.timeoutMs, 2 ** 31 - 1));
  limits.signal?.addEventListener("abort", abort);
  const late = new Promise<never>((_, reject) => over.signal.addEventListener("abort", reject));
  try {
    return await Promise.race([late, (async () => call(over.signal))()]);
  } catch (error) {
    limits.signal?.throwIfAborted();
    if (over.signal.aborted) return unknown(`${name} did not answer within ${limits.timeoutMs / 1000} s`);
    const said = error instanceof Error ? error.message : String(error);
    return unknown(`asking ${name} failed: ${foreignTextAsClause(said)}`);
  } finally {
    clearTimeout(timer);
    limits.signal?.removeEventListener("abort", abort);
  }
}

function sightingSchema() {
  const time = z.int().check(z.gte(0), z.lt(1e14));
  const code = z.nullable(z.int().check(z.gte(0)));
  const text = z.pipe(
    z.string(),
    z.transform((whole) => whole.slice(0, 2000)),
  );
  const flag = z.optional(z.boolean());
  const path = lenient(z.string().check(z.regex(/^[^\0]{1,4096}$/)));
  const facts = {
    // A source may be an app's own, and answer in a whole sentence.
    detail: z.pipe(text, z.transform(foreignTextAsClause)),
    bound: z.optional(z.unknown()),
    process: z.optional(validIdentitySchema),
    startedAt: lenient(time),
    command: lenient(z.array(z.string()).check(z.refine((words) => words.join().length < 2 ** 20))),
    cwd: path,
    log: path,
    status: z.optional(
      z.object({ word: text, exitCode: code, endedAt: z.nullable(time), orderly: flag, provisional: flag }),
    ),
    began: flag,
    stopRequested: flag,
    oomKilled: flag,
  };
  return z.discriminatedUnion("verdict", [
    z.object({
      ...facts,
      verdict: z.literal("present"),
      state: z.optional(z.enum(["starting", "paused"])),
      activity: z.optional(z.enum(["working", "waiting", "done"])),
    }),
    z.object({
      ...facts,
      verdict: z.literal("exited"),
      exitCode: code,
      signal: z.nullish(z.string()),
      endedAt: lenient(time),
    }),
    z.object({ ...facts, verdict: z.enum(["absent", "unknown"]) }),
  ]);
}

/** One well-formed sighting for each of `count` targets, or the failure of the whole server. */
export function validateSightings(name: string, answer: unknown, count: number): Sighting[] | Unknown {
  const schema = sightingSchema();
  const malformed = unknown(`the source ${name} gave a malformed answer`);
  if (!Array.isArray(answer)) {
    const failure = schema.safeParse(answer).data;
    return failure?.verdict === "unknown" ? unknown(failure.detail) : malformed;
  }
  return answer.length === count ? answer.map((item) => schema.safeParse(item).data ?? malformed) : malformed;
}
