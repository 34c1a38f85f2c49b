import { closeSync, fsyncSync, ftruncateSync, openSync, renameSync, rmSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { retryWhileBusy } from "@lifesign/internal/busy-file";
import { isSystemError, unlessSystemError } from "@lifesign/internal/system-error";
import { createLogWriter, type LogWriter } from "@lifesign/logs";
import { draftVersionedFile, versionedText } from "../files/json.js";
import { FILES } from "../files/names.js";
import { emptyReport, type ReportFile, versionOfReport } from "../files/report.js";
import { createRequestFile } from "../files/request.js";
import { platform } from "../platform/current.js";
import type { Lifeline } from "../platform/platform.js";

const RESERVE_BYTES = 4096;

function reserve(path: string): void {
  writeFileSync(path, " ".repeat(RESERVE_BYTES), { mode: 0o600, flag: "wx" });
}

/** The files that a keeper holds for its job. Everything that the end will need is allocated at the start. */
export class JobFiles {
  readonly report: ReportFile = emptyReport();
  readonly log: LogWriter;
  readonly lifeline: Lifeline;

  /** `otherFifos` are made along with the lifeline, which saves starting `mkfifo` twice. */
  constructor(
    readonly folder: string,
    maxLogBytes: number,
    otherFifos: string[] = [],
  ) {
    reserve(this.#path("reserve"));
    createRequestFile(folder);
    const holdLifeline = platform.makeLifeline(this.#path("lifeline"), otherFifos);
    this.log = createLogWriter(this.#path("log"), { maxBytes: maxLogBytes });
    this.lifeline = holdLifeline();
  }

  save(): void {
    draftVersionedFile(this.#path("state"), versionOfReport(this.report), this.report)();
  }

  /** Reserves the space for `saveIntoReserve`. */
  reserveSave(): void {
    reserve(`${this.#path("state")}.draft`);
  }

  saveIntoReserve(): void {
    this.#publish(`${this.#path("state")}.draft`, this.#path("state"));
  }

  /** Saves `state.json` unless the disk is full. The exit record has reserved space, and will hold the same facts. */
  saveIfPossible(): void {
    unlessSystemError(() => this.save());
  }

  /** Completes the log, then writes the exit record, then closes the lifeline. Readers rely on that order. */
  finish(): void {
    this.log.close();
    this.report.endedAt ??= Date.now();
    try {
      this.#publish(this.#path("reserve"), this.#path("exit"), { sync: true });
      // Tools that copy a folder refuse a socket.
      rmSync(this.#path("socket"), { force: true });
    } catch (error) {
      // The folder was removed or the disk failed. Nobody can be told, and readers will call the job lost.
      if (!isSystemError(error)) throw error;
    } finally {
      this.lifeline.destroy();
    }
  }

  /** Closes the files without writing an exit record. */
  abandon(): void {
    this.log.close();
    this.lifeline.destroy();
  }

  /** Writes the report over a reserved file, and renames that into place. */
  #publish(reserved: string, path: string, { sync = false } = {}): void {
    const fd = openSync(reserved, "r+");
    try {
      ftruncateSync(fd, writeSync(fd, versionedText(versionOfReport(this.report), this.report)));
      if (sync) fsyncSync(fd);
    } finally {
      closeSync(fd);
    }
    retryWhileBusy(() => renameSync(reserved, path));
  }

  #path(file: keyof typeof FILES): string {
    return join(this.folder, FILES[file]);
  }
}
