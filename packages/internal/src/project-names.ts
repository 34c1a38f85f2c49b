import { createHash } from "node:crypto";
import { basename } from "node:path";

/**
 * The names that a project's job tries in turn while other projects hold them: `web`, `web@FOLDER`, and the latter with
 * a suffix, for two folders of one name. The suffix is made from `seed`.
 */
export function projectNames(name: string, folder: string, seed = folder): [string, string, string] {
  const long = `${name}@${basename(folder).slice(0, 128)}`;
  return [name, long, `${long}-${createHash("sha256").update(seed).digest("hex").slice(0, 6)}`];
}
