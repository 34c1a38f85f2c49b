import { createHash } from "node:crypto";
import { basename, dirname } from "node:path";
import { hasCode } from "./errors.js";
import { findProjectFile, identityOf } from "./locate.js";

const hashOf = (text: string) => createHash("sha256").update(text).digest("hex");

/** A service takes the first that is free. The last is for two folders of one name. */
export function namesFor(file: string, service: string): string[] {
  const long = `${service}@${basename(dirname(file)).slice(0, 128)}`;
  return [service, long, `${long}-${hashOf(file).slice(0, 6)}`];
}

export const keyFor = (file: string, service: string) => `service:${hashOf(identityOf(file))}:${service}`;

/** The key of a service's sessions, in the project around a folder. It suits the monitor's `keyForName`. */
export function serviceKey(service: string, folder = "."): string | undefined {
  try {
    return keyFor(findProjectFile(folder), service);
  } catch (error) {
    // There is no project file, or the folder has been deleted or may not be searched.
    if (hasCode(error, "NO_PROJECT_FILE", "ENOENT", "EACCES")) return undefined;
    throw error;
  }
}
