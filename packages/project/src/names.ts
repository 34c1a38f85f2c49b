import { createHash } from "node:crypto";
import { dirname } from "node:path";
import { projectNames } from "@lifesign/internal/project-names";
import { hasCode } from "./errors.js";
import { findProjectFile, identityOf } from "./locate.js";

const hashOf = (text: string) => createHash("sha256").update(text).digest("hex");

/** A service takes the first that is free. */
export const namesFor = (file: string, service: string) => projectNames(service, dirname(file), file);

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
