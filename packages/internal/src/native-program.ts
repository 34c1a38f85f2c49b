import { existsSync } from "node:fs";
import { join } from "node:path";

/**
 * The path of a compiled program for this system, which may not exist. A checkout builds it straight into `folder`. A
 * published package has a subfolder for each system, such as `darwin-arm64`.
 */
export function nativeProgram(folder: string, name: string): string {
  const file = process.platform === "win32" ? `${name}.exe` : name;
  const builtHere = join(folder, file);
  return existsSync(builtHere) ? builtHere : join(folder, `${process.platform}-${process.arch}`, file);
}
