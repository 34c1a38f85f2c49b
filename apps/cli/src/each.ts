// `lifesign run --each`: reads the list, and queues a job for each line.
import { isUtf8 } from "node:buffer";
import { createReadStream } from "node:fs";
import { typedCommand } from "@lifesign/format";
import { isSystemError } from "@lifesign/internal/system-error";
import type { Monitor, RunOptions } from "@lifesign/monitor";
import { UsageError } from "./exit.js";
import { printJson, printLines, tell } from "./output.js";
import { count } from "./present/text.js";

const DEFAULT_QUEUE = "default";
/** Reading stops here, so that an endless stream is refused too. */
const MAX_BYTES = 16 * 1024 * 1024;

/** The lines that are not blank, exactly as they are. */
async function readLines(file: string): Promise<string[]> {
  const name = file === "-" ? "this command's input" : file;
  const refuse = (problem: string) => new UsageError(`Nothing was queued: ${name} ${problem}.`);
  const chunks: Buffer[] = [];
  let length = 0;
  try {
    for await (const chunk of file === "-" || file === "/dev/stdin" ? process.stdin : createReadStream(file)) {
      chunks.push(chunk);
      length += chunk.length;
      if (length > MAX_BYTES) throw refuse("is larger than 16 MB");
    }
  } catch (error) {
    throw isSystemError(error) && !(error instanceof UsageError) ? refuse(`cannot be read (${error.code})`) : error;
  }
  const bytes = Buffer.concat(chunks);
  if (!isUtf8(bytes) || bytes.includes(0)) throw refuse("is not UTF-8 text. Save it as UTF-8, with one item a line");
  const lines = new TextDecoder()
    .decode(bytes)
    .split(/[\r\n]+/)
    .filter((line) => line.trim() !== "");
  if (lines.length === 0) throw refuse("has no lines");
  return lines;
}

export async function runForEachLine(monitor: Monitor, file: string, options: RunOptions, json?: boolean) {
  const { queue = DEFAULT_QUEUE } = options;
  const sessions = await monitor.runEach(await readLines(file), { ...options, queue });
  if (json) return printJson({ sessions });
  await printLines(sessions.map(({ id }) => id));
  tell(
    `Queued ${count(sessions.length, "job")}. \`${typedCommand(["lifesign", "wait", "--queue", queue])}\` waits for the queue.`,
  );
}
