import { existsSync } from "node:fs";
import { dirname, join } from "node:path";

/**
 * The folder of one of this command's dependencies. It looks where Node would first, because asking Node to resolve
 * a package name loads its whole resolver, which takes milliseconds.
 */
export function packageFolder(name: string): string {
  for (let folder = __dirname; folder !== dirname(folder); folder = dirname(folder)) {
    const candidate = join(folder, "node_modules", name);
    if (existsSync(candidate)) return candidate;
  }
  const manifest = `${name}/package.json`;
  return dirname(require.resolve(manifest));
}
