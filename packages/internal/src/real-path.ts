import { realpathSync } from "node:fs";
import { resolve } from "node:path";

/**
 * The one spelling of an existing path, by which it can be compared. Unlike `realpathSync` it also settles the case of
 * letters and, on Windows, short names such as PROGRA~1.
 */
export const realPath = (path: string) => realpathSync.native(resolve(path));
