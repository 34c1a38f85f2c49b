import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { isBusyError, retryWhileBusy } from "@lifesign/internal/busy-file";
import { isSystemError } from "@lifesign/internal/system-error";
import { describeErrno, supervisorError } from "../errors.js";
import { readIntent } from "./intent.js";
import { isLifelineHeld } from "./lifeline.js";
import { FILES } from "./names.js";

const ID = /^[0-9a-f]{12}$/;
const REMOVED = /^[0-9a-f]{12}\.removed$/;
const ABANDONED_AFTER_MS = 3_600_000;

/** Uses Math.random to avoid loading node:crypto: an id is no secret, and creating its folder detects a collision. */
export function newJobId(): string {
  return Math.floor(Math.random() * 2 ** 48)
    .toString(16)
    .padStart(12, "0");
}

export function isJobId(text: string): boolean {
  return ID.test(text);
}

/** Validates the id, since it becomes part of a path. */
export function jobFolder(directory: string, id: string): string {
  if (!ID.test(id)) throw supervisorError("JOB_NOT_FOUND", `${JSON.stringify(id)} is not the id of a job`);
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
    throw supervisorError("JOB_UNREADABLE", `cannot list ${directory}: ${describeErrno(error.errno)}`);
  }
}

export function listJobIds(directory: string): string[] {
  return entries(directory).filter((name) => ID.test(name));
}

/** On Windows it waits a moment for a keeper that is still exiting, or a reader, to close its files. */
export function deleteFolder(folder: string): void {
  retryWhileBusy(() => rmSync(folder, { recursive: true, force: true }));
}

/** What another program keeps open stays for a later sweep. */
function deleteRemoved(folder: string): void {
  try {
    deleteFolder(folder);
  } catch (error) {
    if (!isBusyError(error)) throw error;
  }
}

/** Renames the folder before deleting it, so that a crash never leaves a job with half of its files. */
export function removeJobFolder(folder: string): void {
  const removed = `${folder}.removed`;
  try {
    retryWhileBusy(() => renameSync(folder, removed));
  } catch (error) {
    // Windows renames no folder that has an open file, though it can often delete that file.
    if (isSystemError(error, "ENOSPC", "EDQUOT") || isBusyError(error)) deleteFolder(folder);
    else if (!isSystemError(error, "ENOENT")) throw error;
  }
  deleteRemoved(removed);
}

/** Removes the folder of a start that was interrupted before its command ran, so that its id can be used again. */
export function clearUncommitted(directory: string, id: string): void {
  const folder = jobFolder(directory, id);
  const intent = readIntent(folder);
  const reported = [FILES.state, FILES.exit].some((file) => existsSync(join(folder, file)));
  if (reported || (intent.verdict !== "missing" && isLifelineHeld(folder))) {
    throw supervisorError("JOB_EXISTS", `job ${id} has been started already`, { jobId: id });
  }
  removeJobFolder(folder);
}

/**
 * Deletes the folders of interrupted removals, and of old starts that were never committed. The starting process may
 * only be slow, but once its folder is gone it cannot commit, and so starts nothing.
 */
export function sweepFolders(directory: string): void {
  for (const name of entries(directory)) {
    const folder = join(directory, name);
    if (REMOVED.test(name)) deleteRemoved(folder);
    if (!ID.test(name) || [FILES.intent, FILES.state].some((file) => existsSync(join(folder, file)))) continue;
    const changedAt = statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Date.now() - changedAt > ABANDONED_AFTER_MS) removeJobFolder(folder);
  }
}
