import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { toSentence } from "@lifesign/internal/sentence";
import { systemErrorCode } from "@lifesign/internal/system-error";
import type { Presence } from "./types.js";

export interface StoreSearch {
  /** The store. If it is missing, nothing is proved. */
  root: string;
  /** Which folders to enter, at each level below the root. */
  levels: RegExp[];
  matches(name: string, path: string): boolean | Presence;
  /** Where the conversation was last seen, which saves the search. */
  hint?: string;
}

export const unknown = (clause: string): Presence => ({ verdict: "unknown", detail: toSentence(clause), clause });

/** Looks for a conversation's file. Whatever could not be read may hold it, and so rules out `absent`. */
export async function searchStore({ root, levels, matches, hint }: StoreSearch): Promise<Presence> {
  if (hint && !hint.includes("\0")) {
    const found = await stat(hint).then((stats) => stats.isFile() || "ENOENT", systemErrorCode);
    if (found === true) return { verdict: "present" };
    if (found !== "ENOENT") return unknown(`${hint} cannot be read (${found})`);
  }

  async function search(folder: string, [level, ...deeper]: RegExp[]): Promise<Presence> {
    const entries = await readdir(folder, { withFileTypes: true }).catch(systemErrorCode);
    if (entries === "ENOTDIR" && folder !== root) return { verdict: "absent" };
    if (entries === "ENOENT") return unknown(`${folder} does not exist`);
    if (typeof entries === "string") return unknown(`${folder} cannot be read (${entries})`);
    let result: Presence = { verdict: "absent" };
    for (const entry of entries) {
      const path = join(folder, entry.name);
      const found = !entry.isFile() && level?.test(entry.name) ? await search(path, deeper) : matches(entry.name, path);
      if (found === false) continue;
      if (found === true || found.verdict === "present") return { verdict: "present" };
      if (found.verdict === "unknown") result = found;
    }
    return result;
  }
  return search(root, levels);
}
