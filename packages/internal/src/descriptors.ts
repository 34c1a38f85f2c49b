import { closeSync } from "node:fs";
import { listProcFolder, readProcFile } from "./linux-proc.js";

const O_CLOEXEC = 0o2000000;
const FOLDER = "self/fdinfo";

/**
 * Closes the descriptors above 2 that this process inherited, so that a caller's pipe or lock is not held for as long
 * as this process runs. Node's own are all marked close-on-exec, which tells them apart. On macOS Node's spawn passes none on.
 */
export function closeInherited(): void {
  for (const name of listProcFolder(FOLDER) ?? []) {
    const flags = /^flags:\t(\d+)$/m.exec(readProcFile(`${FOLDER}/${name}`))?.[1];
    if (Number(name) > 2 && flags && !(Number.parseInt(flags, 8) & O_CLOEXEC)) closeSync(Number(name));
  }
}
