import { setTimeout as sleep } from "node:timers/promises";
import { type ResumedLogWriter, resumeLogWriter } from "@lifesign/logs";
import type { Api } from "../api/api.js";
import { hasCode, MissingFileError } from "../errors.js";
import type { Job } from "../job/job.js";
import { logFileMb } from "../job/specification.js";
import { type LogFile, LogFiles } from "./files.js";
import { type Progress, readProgress, saveProgress } from "./progress.js";

export interface CopyOptions {
  /** A log folder of `@lifesign/logs`, which is made if need be. Only one copy at a time may write to it. */
  directory: string;
  /** From the job's latest sighting. */
  allocationId: string | null;
  /** The job has ended, so the copy can become whole. */
  ended: boolean;
  /** Ends the copy early. What was copied stays, and the next one goes on from there. */
  signal?: AbortSignal;
}

export interface CopyResult {
  /** No more will be copied. */
  closed: boolean;
  /** Set if an unknown amount at the log's end is missing for good: why, as a clause. */
  cutShort: string | null;
}

const CHUNK_BYTES = 2 ** 20;
/** A node reports a task's end before it has flushed the log: as a rule by 100 ms, and at worst by 2 s. */
const FLUSH_MS = { usual: 300, longest: 3_000 };
const ATTEMPTS = 5;
const START = {
  stdout: { file: 0, offset: 0 },
  stderr: { file: 0, offset: 0 },
  written: 0,
  writing: "stdout",
} as const;

class LogCopy {
  constructor(
    private readonly directory: string,
    private readonly writer: ResumedLogWriter,
    readonly progress: Progress,
    private readonly fileBytes: number,
  ) {
    this.#resync();
  }

  /** Makes the saved progress and the local log agree, whichever of them is ahead. */
  #resync(): void {
    const { writer, progress } = this;
    if (writer.writtenBytes < progress.written) writer.skip(progress.written - writer.writtenBytes);
    progress[progress.writing].offset += writer.writtenBytes - progress.written;
    progress.written = writer.writtenBytes;
  }

  save(changes: Partial<Progress>): void {
    saveProgress(this.directory, Object.assign(this.progress, changes));
  }

  /** False if a file could not be read, as when the node has just rotated it away. */
  async from(files: LogFiles): Promise<boolean> {
    const seen = new Set<string>();
    for (const file of await files.list()) {
      const position = this.progress[file.stream];
      if (file.number < position.file) continue;
      if (file.number > position.file) this.#moveTo(file, seen.has(file.stream));
      seen.add(file.stream);
      while (position.offset < file.size) {
        const bytes = await files.read(file, position.offset, Math.min(CHUNK_BYTES, file.size - position.offset));
        if (!bytes) return false;
        this.save({ writing: file.stream });
        this.writer.write(file.stream, bytes);
        this.#resync();
      }
    }
    return true;
  }

  /** Nothing records the size of a file that was rotated away, so it counts as full. */
  #moveTo({ stream, number }: LogFile, finishedCurrent: boolean): void {
    const position = this.progress[stream];
    const rest = finishedCurrent ? 0 : Math.max(0, this.fileBytes - position.offset);
    const missed = rest + (number - position.file - 1) * this.fileBytes;
    Object.assign(position, { file: number, offset: 0 });
    this.save({ written: this.progress.written + missed });
    this.#resync();
  }
}

async function catchUp(api: Api, copy: LogCopy, files: LogFiles): Promise<void> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) if (await copy.from(files)) return;
  throw api.failure("NOMAD_UNANSWERED", "lists log files that cannot be read");
}

/** Copies what is new, and returns whether the copy is now final. */
async function advance(api: Api, copy: LogCopy, { allocationId, ended, signal }: CopyOptions): Promise<boolean> {
  if (!allocationId) return ended;
  if (ended && copy.progress.endSeenAt === undefined) copy.save({ endSeenAt: Date.now() });
  const sinceEnd = () => Math.abs(Date.now() - (copy.progress.endSeenAt ?? Date.now()));
  if (ended && sinceEnd() < FLUSH_MS.usual) await sleep(FLUSH_MS.usual - sinceEnd(), undefined, { signal });
  const last = sinceEnd() >= FLUSH_MS.longest;
  try {
    await catchUp(api, copy, new LogFiles(api, allocationId, signal));
    if (ended) copy.save({ caughtUp: true });
    return last;
  } catch (error) {
    if (!hasCode(error, "NOMAD_NOT_FOUND")) throw error;
    // Before the start the folder is not there yet, and a node that is restarting does not know its allocations yet.
    if (!ended) return false;
    if (!(error instanceof MissingFileError)) throw error;
    if (last && !copy.progress.caughtUp) copy.save({ cutShort: "Nomad collected it before it was copied to its end" });
    if (!last && !copy.progress.caughtUp) throw api.failure("NOMAD_NOT_FOUND", "no longer has the job's log");
    return last;
  }
}

/** Appends what the job has written since the last copy. It can be interrupted at any point, and repeated. */
export async function copyLog(api: Api, job: Job, options: CopyOptions): Promise<CopyResult> {
  const { directory } = options;
  const writer = resumeLogWriter(directory, { maxBytes: job.maxLogBytes });
  if (!writer) return { closed: true, cutShort: readProgress(directory)?.cutShort ?? null };
  try {
    const saved = readProgress(directory);
    const progress: Progress = saved ?? structuredClone(START);
    const damaged = !saved && writer.writtenBytes > 0;
    const copy = new LogCopy(directory, writer, progress, logFileMb(job.maxLogBytes) * 2 ** 20);
    if (damaged) copy.save({ cutShort: "the record of how far it had been copied is damaged" });
    const closed = progress.cutShort !== undefined || (await advance(api, copy, options));
    if (closed) writer.close();
    return { closed, cutShort: progress.cutShort ?? null };
  } finally {
    writer.suspend();
  }
}
