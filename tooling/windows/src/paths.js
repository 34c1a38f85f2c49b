import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = join(fileURLToPath(import.meta.url), "..", "..", "..", "..");

/** What the native programs are built for. */
export const TARGET = process.platform === "win32" ? `win32-${process.arch}` : "win32-x64";

/** An absolute path as Node for Windows sees it. Wine shows the whole file system as drive Z. @param {string} path */
export const windowsPath = (path) => (process.platform === "win32" ? path : `Z:${path.replaceAll("/", "\\")}`);
