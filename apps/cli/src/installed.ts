import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";

/**
 * The folder of one of this command's dependencies. It looks where Node would first, because asking Node to resolve
 * a package name loads its whole resolver, which takes milliseconds.
 */
export function packageFolder(name: string, from = __dirname): string {
  for (let folder = from; folder !== dirname(folder); folder = dirname(folder)) {
    const candidate = join(folder, "node_modules", name);
    if (existsSync(candidate)) return candidate;
  }
  const manifest = `${name}/package.json`;
  return dirname(require.resolve(manifest, { paths: [from] }));
}

/** The folder of the last of these packages, each of which is a dependency of the one before. */
export function nestedPackageFolder(names: string[]): string {
  return names.reduce((from, name) => realpathSync.native(packageFolder(name, from)), __dirname);
}
