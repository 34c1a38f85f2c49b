import * as fs from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { retryWhileBusy } from "@lifesign/internal/busy-file";
import { systemErrorCode } from "@lifesign/internal/system-error";
import { agentError } from "../errors.js";
import type { SetupPlan } from "../types.js";
import { readSettings } from "./settings-file.js";

/** Where a chain of links leads, even if nothing is there yet. Reading the file has ruled out a loop. */
function targetOf(file: string): string {
  if (!fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink()) return file;
  return targetOf(resolve(fs.realpathSync(dirname(file)), fs.readlinkSync(file)));
}

function replace(file: string, text: string, beforeRename: () => void): void {
  const old = fs.statSync(file, { throwIfNoEntry: false });
  // A rename would get past a file's own write protection.
  if (old) fs.accessSync(file, fs.constants.W_OK);
  fs.mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  const temporary = join(dirname(file), `.${basename(file)}.${Math.random().toString(36).slice(2)}.tmp`);
  const descriptor = fs.openSync(temporary, "wx", 0o600);
  try {
    fs.writeFileSync(descriptor, text);
    if (old) {
      const made = fs.fstatSync(descriptor);
      if (made.uid !== old.uid || made.gid !== old.gid) fs.fchownSync(descriptor, old.uid, old.gid);
      fs.fchmodSync(descriptor, old.mode & 0o7777);
    }
    fs.fsyncSync(descriptor);
    beforeRename();
    retryWhileBusy(() => fs.renameSync(temporary, file));
  } finally {
    fs.closeSync(descriptor);
    fs.rmSync(temporary, { force: true });
  }
}

/** Carries out a plan atomically, through symbolic links, keeping mode and owner. Refuses if the file has changed. */
export function applySetup({ file, before, after }: SetupPlan): void {
  if (before === after) return;
  const checkUnchanged = () => {
    if (readSettings(file) === before) return;
    throw agentError("SETTINGS_CHANGED", `${file} changed in the meantime, and was left as it is`, "Try again.");
  };
  checkUnchanged();
  try {
    if (after === null) fs.unlinkSync(file);
    else replace(targetOf(file), after, checkUnchanged);
  } catch (cause) {
    const detail = `${file} cannot be written (${systemErrorCode(cause)}), and was left as it is`;
    throw agentError("SETTINGS_UNWRITABLE", detail, "Check its permissions and the disk.", { cause });
  }
}
