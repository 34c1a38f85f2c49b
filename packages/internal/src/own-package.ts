import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** The folder of a package's compiled programs, seen from one of its modules. Undefined in an app's bundle. */
export function ownNativeFolder(name: string, moduleUrl: string): string | undefined {
  try {
    return join(dirname(createRequire(moduleUrl).resolve(`${name}/package.json`)), "dist", "native");
  } catch (error) {
    const { code } = error as { code?: string };
    // A bundler may also have left nothing of `import.meta`.
    if (code === "MODULE_NOT_FOUND" || code === "ERR_INVALID_ARG_VALUE") return undefined;
    throw error;
  }
}
