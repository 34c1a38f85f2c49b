import { join } from "node:path";
import * as z from "zod/mini";
import { type FileReading, readVersionedFile } from "./json.js";
import { FILES } from "./names.js";

const count = z.int().check(z.nonnegative());
const positive = z.int().check(z.positive());

const schema = z.object({
  process: z.nullable(z.object({ pid: positive, start: z.nullable(z.string()) })),
  startedAt: z.nullable(count),
  startError: z.nullable(z.object({ step: z.enum(["record", "cwd", "exec"]), errno: count })),
  stop: z.nullable(z.object({ cause: z.enum(["request", "timeout", "leftovers", "keeper-signal"]), at: count })),
  exit: z.nullable(
    z.union([
      z.object({ code: count, signal: z.null(), at: count }),
      z.object({ code: z.null(), signal: positive, at: count }),
    ]),
  ),
  endedAt: z.nullable(count),
  oomKills: z.nullable(count),
  outputHeldOpen: z.boolean(),
  usage: z.nullable(z.object({ peakMemoryBytes: count, cpuMs: count })),
});

/** What a keeper writes: to state.json as it goes, and to exit.json, with `endedAt`, once the tree is gone. */
export type ReportFile = z.infer<typeof schema>;

export function emptyReport(): ReportFile {
  return {
    process: null,
    startedAt: null,
    startError: null,
    stop: null,
    exit: null,
    endedAt: null,
    oomKills: null,
    outputHeldOpen: false,
    usage: null,
  };
}

/** The newest report. Progress stands in for an exit record that is not there. */
export function readReport(folder: string): FileReading<ReportFile> {
  const final = readVersionedFile(join(folder, FILES.exit), schema);
  if (final.verdict === "read" || final.verdict === "unreadable") return final;
  const progress = readVersionedFile(join(folder, FILES.state), schema);
  return progress.verdict === "missing" ? final : progress;
}
