import * as z from "zod/mini";
import { between, count, pid, time } from "./fields.js";
import { type FileReading, readVersionedFile } from "./json.js";
import { FILES } from "./names.js";

/** The newest version of `state.json` and `exit.json`, which hold the same record. */
const REPORT_VERSION = 2;

const schema = z.lazy(() =>
  z.object({
    process: z.nullable(z.object({ pid, start: z.nullable(z.string()) })),
    startedAt: z.nullable(time),
    startError: z.nullable(z.object({ step: z.enum(["record", "cwd", "exec"]), errno: count })),
    stop: z.nullable(z.object({ cause: z.enum(["request", "timeout", "leftovers", "keeper-signal"]), at: time })),
    exit: z.nullable(
      z.union([
        z.object({ code: between(0, 2 ** 32 - 1), signal: z.null(), at: time }),
        z.object({ code: z.null(), signal: between(1, 127), at: time }),
      ]),
    ),
    endedAt: z.nullable(time),
    oomKills: z.nullable(count),
    outputHeldOpen: z.boolean(),
    unrestored: z.optional(z.array(z.string())),
    leftoverKilled: z.optional(z.object({ signal: between(1, 127), at: time })),
    usage: z.nullable(z.object({ peakMemoryBytes: count, cpuMs: count })),
  }),
);

const format = { version: REPORT_VERSION, schema };

/** What a keeper writes: to state.json as it goes, and to exit.json, with `endedAt`, once the tree is gone. */
export type ReportFile = z.infer<typeof schema>;

/** Version 2 is for an exit code over 255, which only Windows has, and which a reader of version 1 would call damage. */
export const versionOfReport = ({ exit }: ReportFile) => ((exit?.code ?? 0) > 255 ? 2 : 1);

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

/** Reads `exit.json`, or `state.json` if that is missing or damaged. */
export function readReport(folder: string): FileReading<ReportFile> {
  // Code that a listing runs for each job avoids path.join, which would take a tenth of the listing's time.
  const final = readVersionedFile(`${folder}/${FILES.exit}`, format);
  if (final.verdict === "read" || final.verdict === "unreadable") return final;
  const progress = readVersionedFile(`${folder}/${FILES.state}`, format);
  return progress.verdict === "missing" ? final : progress;
}
