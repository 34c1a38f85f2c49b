import { closeSync, readdirSync, readFileSync } from "node:fs";
import { isSystemError } from "../errors.js";

const O_CLOEXEC = 0o2000000;
const FOLDER = "/proc/self/fdinfo";

function unlessMissing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (isSystemError(error, "ENOENT", "EACCES")) return undefined;
    throw error;
  }
}

/**
 * A pipe or a lock that leaked from the caller would be held for the job's whole life. Node's own files are all
 * marked close-on-exec, which tells them apart. On macOS Node's spawn lets none through.
 */
export function closeInherited(): void {
  for (const name of unlessMissing(() => readdirSync(FOLDER)) ?? []) {
    const flags = /^flags:\t(\d+)$/m.exec(unlessMissing(() => readFileSync(`${FOLDER}/${name}`, "latin1")) ?? "")?.[1];
    if (Number(name) > 2 && flags && !(Number.parseInt(flags, 8) & O_CLOEXEC)) closeSync(Number(name));
  }
}
