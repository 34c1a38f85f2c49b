// The keeper's side of the handshake with the process that starts it.
import { once } from "node:events";
import { closeSync, openSync, writeSync } from "node:fs";
import { devNull } from "node:os";
import { isSystemError } from "@lifesign/internal/system-error";
import { formatReadyAnswer, type KeeperArguments, parseArguments, USAGE } from "../files/arguments.js";
import { readIntent } from "../files/intent.js";

/** What this keeper can do beyond version 1, each with the keys of the optional arguments that ask for it. */
const CAPABILITIES: Record<string, RegExp> = {
  umask: /^umask$/,
  nice: /^nice$/,
  limits: /^limit\./,
  stop: /^stop\.(signal|scope)$/,
  input: /^input$/,
  stdin: /^stdin$/,
};

type Arguments = KeeperArguments & { version: number };

/** Parses the command line, or prints the usage and exits. */
export function readArguments(args: string[]): Arguments {
  const parsed = parseArguments(args);
  if (parsed) return parsed;
  console.error(USAGE);
  process.exit(2);
}

/** Writes a line to the process that started this keeper. The keeper goes on if that process has died. */
function answerStarter(line: string): void {
  try {
    writeSync(1, `${line}\n`);
  } catch (error) {
    if (!isSystemError(error, "EPIPE", "ECONNRESET")) throw error;
  }
}

/** Runs `prepare` and answers `ready`. If it fails, or an argument is unknown, answers with the cause and exits. */
export function prepareAndAnswer<T>({ version, optional }: Arguments, prepare: () => T): T {
  try {
    const unknown = optional.find(([key]) => !Object.values(CAPABILITIES).some((keys) => keys.test(key)));
    if (unknown) throw new Error(`it does not know the argument ${unknown[0]}`);
    const prepared = prepare();
    answerStarter(formatReadyAnswer(version, Object.keys(CAPABILITIES)));
    return prepared;
  } catch (error) {
    const failure = error instanceof Error && isSystemError(error.cause) ? error.cause : error;
    const text = String(error instanceof Error ? error.message : error).replaceAll("\n", " ");
    answerStarter(isSystemError(failure) ? `errno ${Math.abs(failure.errno)}` : `error ${text}`);
    process.exit(1);
  }
}

/** True if the start was committed. Standard input ends when the starter has written `job.json`, or has died. */
export async function awaitIntent(folder: string): Promise<boolean> {
  await once(process.stdin.resume(), "end").catch((error) => isSystemError(error) || Promise.reject(error));
  // Another try at the same start may have made the folder anew, for a keeper of its own.
  const intent = readIntent(folder);
  return intent.verdict === "read" && intent.value.keeper.pid === process.pid;
}

/** Closes stdout, which tells the starter that the report is there to read. */
export function releaseStarter(): void {
  closeSync(1);
  openSync(devNull, "w"); // Takes the number 1, so that no file of the job's does.
}
