import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { isSystemError } from "@lifesign/internal/system-error";

/** Says whether a name is wanted at one level of a tree. */
export type NameTest = (name: string) => boolean;

export const anyName: NameTest = () => true;

/**
 * The matching files in `root` and below it. `levels` says which folders to enter at each depth. A folder that does
 * not exist has no files, and one that cannot be read is an error.
 */
export async function findFiles(root: string, levels: NameTest[], matches: NameTest): Promise<string[]> {
  const entries = await readdir(root, { withFileTypes: true }).catch((error: unknown) => {
    if (isSystemError(error, "ENOENT", "ENOTDIR")) return [];
    throw error;
  });
  const [enters, ...deeper] = levels;
  const found = entries.map((entry) => {
    const path = join(root, entry.name);
    if (!entry.isDirectory() && matches(entry.name)) return [path];
    return !entry.isFile() && enters?.(entry.name) ? findFiles(path, deeper, matches) : [];
  });
  return (await Promise.all(found)).flat();
}
