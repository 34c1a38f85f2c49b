// The keeper's side of the handshake with the process that starts it.
import { once } from "node:events";
import { closeSync, openSync, writeSync } from "node:fs";
import { SMALLEST_CAP_BYTES } from "@lifesign/logs";
import { isSystemError } from "../errors.js";
import { type JobSettings, readIntent } from "../files/intent.js";
import { FORMAT_VERSION } from "../files/names.js";

const USAGE = `usage: lifesign-keeper ${FORMAT_VERSION} FOLDER TIMEOUT_MS GRACE_MS MAX_LOG_BYTES KEEP_CHILDREN OOM_COUNTER`;

export function readArguments(args: string[]): { folder: string; settings: JobSettings; oomCounter: string | null } {
  const [version, folder = "", timeout = "", grace = "", maxLog = "", keepChildren, oomCounter] = args;
  const numbers =
    [timeout, grace, maxLog].every((text) => /^\d{1,15}$/.test(text)) && Number(maxLog) >= SMALLEST_CAP_BYTES;
  if (args.length !== 7 || version !== String(FORMAT_VERSION) || !numbers) {
    console.error(USAGE);
    process.exit(2);
  }
  const settings = {
    timeoutMs: Number(timeout) || null,
    graceMs: Number(grace),
    maxLogBytes: Number(maxLog),
    keepChildren: keepChildren === "1",
  };
  return { folder, settings, oomCounter: oomCounter || null };
}

/** The starter may have died, which is no reason for the keeper to. */
function tellStarter(line: string): void {
  try {
    writeSync(1, `${line}\n`);
  } catch (error) {
    if (!isSystemError(error, "EPIPE", "ECONNRESET")) throw error;
  }
}

/** Makes the keeper's files and says that it is ready, or says why it cannot be and exits. */
export function getReady<T>(prepare: () => T): T {
  try {
    const prepared = prepare();
    tellStarter("ready");
    return prepared;
  } catch (error) {
    const failure = error instanceof Error && isSystemError(error.cause) ? error.cause : error;
    const text = String(error instanceof Error ? error.message : error).replaceAll("\n", " ");
    tellStarter(isSystemError(failure) ? `errno ${Math.abs(failure.errno)}` : `error ${text}`);
    process.exit(1);
  }
}

/** Standard input ends when the starter has recorded its intent, or has died. The file tells which. */
export async function awaitIntent(folder: string): Promise<boolean> {
  await once(process.stdin.resume(), "end").catch((error) => isSystemError(error) || Promise.reject(error));
  // Another try at the same start may have made the folder anew, for a keeper of its own.
  const intent = readIntent(folder);
  return intent.verdict === "read" && intent.value.keeper.pid === process.pid;
}

/** Tells the starter that the report is there to read. */
export function releaseStarter(): void {
  closeSync(1);
  openSync("/dev/null", "w"); // Takes the number 1, so that no file of the job's does.
}
