import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { describeErrno, isSystemError, SupervisorError } from "./errors.js";
import { readIntent } from "./files/intent.js";
import { isLifelineHeld } from "./files/lifeline.js";
import { FILES } from "./files/names.js";

const ID = /^[0-9a-f]{12}$/;
const REMOVED = /^[0-9a-f]{12}\.removed$/;
const ABANDONED_AFTER_MS = 3_600_000;

/** An id is no secret, and making its folder is what claims it, so it is not worth loading node:crypto for. */
export function newJobId(): string {
  return Math.floor(Math.random() * 2 ** 48)
    .toString(16)
    .padStart(12, "0");
}

export function isJobId(text: string): boolean {
  return ID.test(text);
}

/** An id becomes part of a path, so nothing else may pass for one. */
export function jobFolder(directory: string, id: string): string {
  if (!ID.test(id)) throw new SupervisorError("JOB_NOT_FOUND", `${JSON.stringify(id)} is not the id of a job.`);
  return `${directory}/${id}`;
}

export function createJobFolder(directory: string, id: string): string {
  mkdirSync(directory, { recursive: true, mode: 0o700 });
  mkdirSync(jobFolder(directory, id), { mode: 0o700 });
  return jobFolder(directory, id);
}

function entries(directory: string): string[] {
  try {
    return readdirSync(directory);
  } catch (error) {
    if (isSystemError(error, "ENOENT")) return [];
    if (!isSystemError(error)) throw error;
    throw new SupervisorError("JOB_UNREADABLE", `Cannot list ${directory}: ${describeErrno(error.errno)}.`);
  }
}

export function listJobIds(directory: string): string[] {
  return entries(directory).filter((name) => ID.test(name));
}

/** The rename makes a job's files vanish together, wherever a crash interrupts the rest. */
export function removeJobFolder(folder: string): void {
  const removed = `${folder}.removed`;
  try {
    renameSync(folder, removed);
  } catch (error) {
    if (isSystemError(error, "ENOSPC", "EDQUOT")) rmSync(folder, { recursive: true, force: true });
    else if (!isSystemError(error, "ENOENT")) throw error;
  }
  rmSync(removed, { recursive: true, force: true });
}

/** Makes way for another try at a start that was interrupted before its command ran. */
export function clearUncommitted(directory: string, id: string): void {
  const folder = jobFolder(directory, id);
  const intent = readIntent(folder);
  const reported = [FILES.state, FILES.exit].some((file) => existsSync(join(folder, file)));
  if (reported || (intent.verdict !== "missing" && isLifelineHeld(folder))) {
    throw new SupervisorError("JOB_EXISTS", `Job ${id} has been started already.`, { jobId: id });
  }
  removeJobFolder(folder);
}

/**
 * Clears away interrupted removals, and starts that were never committed. Age proves nothing about a starter, but
 * one that wakes to find its folder gone cannot commit, and so starts nothing.
 */
export function sweepFolders(directory: string): void {
  for (const name of entries(directory)) {
    const folder = join(directory, name);
    if (REMOVED.test(name)) rmSync(folder, { recursive: true, force: true });
    if (!ID.test(name) || [FILES.intent, FILES.state].some((file) => existsSync(join(folder, file)))) continue;
    const changedAt = statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Date.now() - changedAt > ABANDONED_AFTER_MS) removeJobFolder(folder);
  }
}
