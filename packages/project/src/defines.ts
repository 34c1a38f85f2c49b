import { hasCode, ProjectError } from "./errors.js";
import { findProjectFile } from "./locate.js";
import { readServiceNames } from "./read/service-names.js";

/**
 * Whether the project around a folder has a service of this name. It suits the monitor's `caller.definesName`.
 * A project file that cannot be read may have it, so the answer is then true.
 */
export async function definesService(name: string, folder = "."): Promise<boolean> {
  try {
    return (await readServiceNames(findProjectFile(folder))).includes(name);
  } catch (error) {
    // There is no project file, or the folder has been deleted or may not be searched.
    if (hasCode(error, "NO_PROJECT_FILE", "ENOENT", "EACCES")) return false;
    if (error instanceof ProjectError || hasCode(error, "INVALID_CONFIG")) return true;
    throw error;
  }
}
