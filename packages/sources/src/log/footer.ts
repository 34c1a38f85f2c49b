import { type FileFailure, readTail, withFile } from "../files.js";
import { exitCodeOf } from "../json.js";

/** `none` also covers a footer that is not this run's. The code is null when the footer says -1. */
export type Footer = { verdict: "found"; exitCode: number | null; endedAt: number } | { verdict: "none" } | FileFailure;

const TAIL_BYTES = 4096;
/** A file system's clock can lag, or count in steps of two seconds. */
const CLOCK_SLACK_MS = 5000;
const RULE = /^={10,}$/;
/** The `date` of BSD and macOS does not know `%3N`, and prints `3N` in place of the milliseconds. */
const FINISHED = /^Finished: +(\d{4}-\d\d-\d\d)[ T](\d\d:\d\d:\d\d)(?:(\.\d+)|\.%?3N)?(Z|[+-]\d\d:\d\d)?$/;
const EXIT_CODE = /^Exit Code: +(-?\d+)$/;

/**
 * The exit footer of start-command's format, if it is the very end of the log and its time lies between
 * `startedAt` and the log's last write. One from before that is an earlier run's, or was printed by the work itself.
 */
export function readFooter(path: string, { startedAt }: { startedAt: number }): Footer {
  return withFile(path, (file, { size, mtimeMs }): Footer => {
    const [rule = "", finished = "", exit = ""] = readTail(file, size, TAIL_BYTES)
      .trimEnd()
      .split(/\r*\n|\r/)
      .slice(-3)
      .map((line) => line.trimEnd());
    const [, day, time, fraction, zone] = FINISHED.exec(finished) ?? [];
    const code = EXIT_CODE.exec(exit)?.[1];
    if (!RULE.test(rule) || day === undefined || code === undefined) return { verdict: "none" };

    // The time has no zone, and is UTC or local according to which part of the tool wrote it.
    const readings = (zone ? [zone] : ["Z", ""]).map((suffix) =>
      Date.parse(`${day}T${time}${fraction ?? ""}${suffix}`),
    );
    const [endedAt] = readings
      .filter((at) => at + (fraction ? 0 : 999) >= startedAt && at <= mtimeMs + CLOCK_SLACK_MS)
      .sort((a, b) => b - a);
    if (endedAt === undefined) return { verdict: "none" };
    return { verdict: "found", exitCode: exitCodeOf(code), endedAt: Math.max(endedAt, startedAt) };
  });
}
