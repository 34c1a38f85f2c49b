// The parts of a job's input options that depend on this command's own terminal, folder and input.
import { createReadStream, fstatSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { JOB_OPTIONS } from "@lifesign/internal/job-options/table";
import { isSystemError, unlessSystemError } from "@lifesign/internal/system-error";
import type { InputOptions, JobInput, TerminalSize } from "@lifesign/supervisor";
import { UsageError } from "./exit.js";

/** The supervisor's limit. Reading stops here, so that an endless stream is refused too. */
const MAX_BYTES = 16 * 1024 * 1024;

/** Standard error counts too, since `id=$(lifesign run …)` captures the output. */
function ownTerminalSize(): TerminalSize | undefined {
  const { min, max } = JOB_OPTIONS.size;
  for (const [fd, name] of [
    [1, "stdout"],
    [2, "stderr"],
  ] as const) {
    const { columns = 0, rows = 0 } = fstatSync(fd).isCharacterDevice() ? process[name] : {};
    if (columns >= min && rows >= min) return { columns: Math.min(columns, max), rows: Math.min(rows, max) };
  }
  return undefined;
}

/** A stream can be read only once and only here, so its bytes are kept with the job. */
async function readStream(name: string, stream: AsyncIterable<Buffer>): Promise<JobInput> {
  const chunks: Buffer[] = [];
  let length = 0;
  try {
    for await (const chunk of stream) {
      chunks.push(chunk);
      length += chunk.length;
      if (length > MAX_BYTES)
        throw new UsageError("Input from a pipe is limited to 16 MiB. Save it to a file, and give that to --input.");
    }
  } catch (error) {
    throw isSystemError(error) ? new UsageError(`Cannot read ${name}: ${error.message}.`) : error;
  }
  return { base64: Buffer.concat(chunks).toString("base64") };
}

async function inputFrom(file: string): Promise<JobInput> {
  if (file === "-" || file === "/dev/stdin") return readStream("this command's input", process.stdin);
  const status = unlessSystemError(() => statSync(file));
  // A here-document is a file without a name.
  const isStream = status && !status.isDirectory() && (!status.isFile() || status.nlink === 0);
  return isStream ? readStream(file, createReadStream(file)) : { file: resolve(file) };
}

export async function callerInput({ tty, size, input }: InputOptions): Promise<InputOptions> {
  if (tty) return { size: size ?? ownTerminalSize() };
  return input?.file === undefined ? {} : { input: await inputFrom(input.file) };
}
