import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** The files at any depth of a folder that hold this text. The folder may be in use, so a file that vanishes is passed over. */
export function filesContaining(folder: string, text: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    try {
      if (entry.isDirectory()) return filesContaining(path, text);
      return entry.isFile() && readFileSync(path).includes(text) ? [path] : [];
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "ENOENT") return [];
      throw error;
    }
  });
}
