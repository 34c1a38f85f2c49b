import { renameSync, rmSync, writeFileSync } from "node:fs";

/** A reader gets the old file or the whole new one, even after a power cut. */
export function replaceFile(path: string, content: string | Buffer, mode: number): void {
  const draft = `${path}.${process.pid}.draft`;
  try {
    writeFileSync(draft, content, { mode, flush: true });
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}
