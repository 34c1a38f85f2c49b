import { constants, openSync, statSync } from "node:fs";
import { isSystemError, unlessSystemError } from "@lifesign/internal/system-error";
import { readText } from "@lifesign/monitor/settings";
import { invalidAt, ProjectError } from "../errors.js";

export interface PipeOptions {
  /** False refuses a .env that is a named pipe, with `PIPE_NOT_READ`. Reading one uses it up, or may prompt someone. */
  readPipes?: boolean;
  /** Called if a named pipe has not been served within a second. */
  onSlowPipe?: (path: string) => void;
}

const MAX_BYTES = 1024 * 1024;
const SLOW_MS = 1_000;
/** A secret manager may first ask a person to unlock it. */
const TIMEOUT_MS = 60_000;

async function readPipe(path: string, { onSlowPipe }: PipeOptions): Promise<string> {
  const { Socket } = await import("node:net");
  // A blocking open could not be given up if nothing ever writes.
  const pipe = new Socket({ fd: openSync(path, constants.O_RDONLY | constants.O_NONBLOCK), writable: false });
  const unserved = `${path} is a named pipe, and nothing served it within a minute. Is its secret manager running?`;
  const timers = [
    setTimeout(() => onSlowPipe?.(path), SLOW_MS),
    setTimeout(() => pipe.destroy(new ProjectError("PIPE_NOT_READ", unserved)), TIMEOUT_MS),
  ];
  try {
    const chunks: Buffer[] = [];
    for await (const chunk of pipe) {
      if (pipe.bytesRead > MAX_BYTES) throw invalidAt(path, undefined, "it gives more than 1 MB");
      chunks.push(chunk);
    }
    // Something else has used the pipe up, or its server has failed. Going on would leave out every secret.
    if (chunks.length === 0) throw new ProjectError("PIPE_NOT_READ", `${path} is a pipe, and it gave nothing.`);
    return new TextDecoder().decode(Buffer.concat(chunks)).replace(/\r\n?/g, "\n");
  } finally {
    for (const timer of timers) clearTimeout(timer);
  }
}

/** Gives the text of a .env file by its path. */
export type EnvTexts = (path: string) => string;

/** Reads the named pipes among these paths now, and each other file on first use. None is read twice. */
export async function openEnvTexts(paths: readonly string[], options: PipeOptions): Promise<EnvTexts> {
  const texts = new Map<string, string>();
  for (const path of new Set(paths)) {
    if (!unlessSystemError(() => statSync(path).isFIFO())) continue;
    if (options.readPipes === false) throw new ProjectError("PIPE_NOT_READ", `${path} is a named pipe.`);
    try {
      texts.set(path, await readPipe(path, options));
    } catch (error) {
      if (error instanceof ProjectError || !isSystemError(error)) throw error;
      throw invalidAt(path, undefined, `it cannot be read (${error.code})`);
    }
  }
  return (path) => {
    const text = texts.get(path) ?? readText(path);
    texts.set(path, text);
    return text;
  };
}
