import { closeSync, readdirSync, readFileSync } from "node:fs";
import { unlessSystemError } from "./system-error.js";

const O_CLOEXEC = 0o2000000;
const FOLDER = "/proc/self/fdinfo";

const unlessMissing = <T>(read: () => T) => unlessSystemError(read, "ENOENT", "EACCES");

/**
 * Closes the descriptors above 2 that this process inherited, so that a caller's pipe or lock is not held for as long
 * as this process runs. Node's own are all marked close-on-exec, which tells them apart. On macOS Node's spawn passes none on.
 */
export function closeInherited(): void {
  for (const name of unlessMissing(() => readdirSync(FOLDER)) ?? []) {
    const flags = /^flags:\t(\d+)$/m.exec(unlessMissing(() => readFileSync(`${FOLDER}/${name}`, "latin1")) ?? "")?.[1];
    if (Number(name) > 2 && flags && !(Number.parseInt(flags, 8) & O_CLOEXEC)) closeSync(Number(name));
  }
}
