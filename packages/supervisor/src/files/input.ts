// What a job reads: nothing, a file, given bytes, an open pipe or a terminal.
import { closeSync, constants, fstatSync, openSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { isSystemError } from "@lifesign/internal/system-error";
import { describeErrno, invalid } from "../errors.js";
import type { TerminalSize } from "./marks.js";
import { FILES } from "./names.js";

/** A job's whole input, after which it reads end-of-file. Give one of `file`, `text` and `base64`. */
export interface JobInput {
  /** A regular file, relative to the job's folder. Each attempt opens it anew, so it can be of any size. */
  file?: string;
  /** Reads `file` now, and keeps its bytes with the job as those of `text` and `base64` are kept. */
  copy?: boolean;
  /** Up to 16 MiB, kept in the job's folder for restarts. */
  text?: string;
  base64?: string;
}

/** A job with none of these has an empty input. */
export interface InputOptions {
  /** Gives the job a controlling terminal, as its input and both outputs. It needs the native keeper. */
  tty?: boolean;
  /** The terminal's first size. The default is 80 by 24. */
  size?: TerminalSize;
  /** Keeps the job's input open for `send`. A terminal is always open. */
  stdin?: boolean;
  input?: JobInput;
}

const DEFAULT_SIZE = { columns: 80, rows: 24 };
const MAX_STORED_BYTES = 16 * 1024 * 1024;

const tooLarge = () => invalid("input that is kept with a job is limited to 16 MiB", "Give it as a file.");

function checkFile(path: string, copy: boolean): JobInput {
  let fd: number | undefined;
  try {
    // Without O_NONBLOCK, opening a FIFO would wait for a writer.
    fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOCTTY);
    const status = fstatSync(fd);
    if (!status.isFile()) throw invalid(`the input ${path} is not a regular file`);
    if (copy && status.size > MAX_STORED_BYTES) throw tooLarge();
    if (copy) return storedBytes(readFileSync(fd));
    // A name such as /dev/fd/3 would mean another file to the keeper.
    return { file: /^\/(dev|proc)\//.test(path) ? realpathSync(path) : path };
  } catch (error) {
    if (!isSystemError(error)) throw error;
    throw invalid(`cannot read the input ${path}: ${describeErrno(error.errno)}`);
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}

function storedBytes(bytes: Buffer): JobInput {
  if (bytes.length > MAX_STORED_BYTES) throw tooLarge();
  return { base64: bytes.toString("base64") };
}

function checkInput({ file, copy = false, text, base64 }: JobInput, cwd: string): JobInput {
  if (file?.includes("\0")) throw invalid("the path of the input cannot hold a NUL character");
  if (file !== undefined) return checkFile(resolve(cwd, file), copy);
  const stored = storedBytes(text === undefined ? Buffer.from(base64 ?? "", "base64") : Buffer.from(text));
  // Node's decoder skips what it does not understand.
  if (base64 !== undefined && base64 !== stored.base64) throw invalid("the input is not valid base64 with padding");
  return stored;
}

/** Gives plain data for a start now or later: an absolute `file`, or `base64`. An empty input is left out. */
export function prepareInput({ tty, size, stdin, input }: InputOptions, cwd: string): InputOptions {
  if (tty) return { tty, size: size ?? DEFAULT_SIZE };
  if (stdin) return { stdin };
  const checked = input && checkInput(input, cwd);
  return checked?.file || checked?.base64 ? { input: checked } : {};
}

/** Prepared input as `job.json` holds it. Given bytes become a file in the job's folder, which a restart copies. */
export function recordedInput({ input }: InputOptions): InputOptions {
  return input?.base64 === undefined ? {} : { input: { file: FILES.input, copy: true } };
}

/** Makes the path of a recorded input absolute. It is recorded as relative, so that the state folder can be moved. */
export function locateInput<T extends InputOptions>(folder: string, job: T): T {
  return job.input?.copy ? { ...job, input: { file: join(folder, FILES.input), copy: true } } : job;
}

export function writeInput(folder: string, { base64 }: JobInput = {}): void {
  if (base64) writeFileSync(join(folder, FILES.input), base64, { encoding: "base64", mode: 0o600, flag: "wx" });
}

/** The keeper's optional argument for a job's input, if it needs one. Its key is also the keeper's capability. */
export function inputArgument({ tty, size = DEFAULT_SIZE, stdin, input }: InputOptions): [string, string] | undefined {
  if (tty) return ["tty", `${size.columns}x${size.rows}`];
  if (stdin) return ["stdin", "1"];
  return input?.file === undefined ? undefined : ["input", input.file];
}
