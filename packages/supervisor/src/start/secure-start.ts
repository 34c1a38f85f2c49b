// For a start that replaces a running job: finds out what would make it fail while the old job can still be left alone.
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Launch } from "../files/launch.js";
import { FILES } from "../files/names.js";
import type { ReportFile } from "../files/report.js";
import { platform } from "../platform/current.js";

/** Enough for the keeper's first reports, the start of the log, and the records that the caller writes. */
const START_RESERVE_BYTES = 256 * 1024;

/** The error that a keeper would report for this launch, as far as that shows without running it. */
export function predictStartError({ cwd, command: [program = ""], env }: Launch): ReportFile["startError"] {
  const folderErrno = platform.errnoOfFolder(cwd);
  if (folderErrno) return { step: "cwd", errno: folderErrno };
  const programErrno = platform.errnoOfProgram(program, cwd, env);
  return programErrno ? { step: "exec", errno: programErrno } : null;
}

/** Takes disk space for the rest of a start. The function that it returns frees it. */
export function reserveSpace(folder: string): () => void {
  const path = join(folder, FILES.startReserve);
  writeFileSync(path, Buffer.alloc(START_RESERVE_BYTES, " "), { mode: 0o600 });
  return () => rmSync(path, { force: true });
}
