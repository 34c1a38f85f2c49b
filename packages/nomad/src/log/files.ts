import type { Stream } from "@lifesign/logs";
import type { Api } from "../api/api.js";
import { fileList } from "../api/schemas.js";
import { TASK } from "../job/job.js";

/** One of the files into which a node rotates a stream. */
export interface LogFile {
  stream: Stream;
  number: number;
  size: number;
}

const FOLDER = "alloc/logs";
const NAME = new RegExp(`^${TASK}\\.(stdout|stderr)\\.(\\d+)$`);
const LIST_MS = 5_000;
const READ_MS = 30_000;
const LONGEST_ERROR_BYTES = 1024;

/** An allocation's log files, read through the server. */
export class LogFiles {
  constructor(
    private readonly api: Api,
    private readonly allocation: string,
    private readonly signal: AbortSignal | undefined,
  ) {}

  /** Oldest first. */
  async list(): Promise<LogFile[]> {
    const call = { query: { path: FOLDER }, timeoutMs: LIST_MS, signal: this.signal };
    const { value } = await this.api.json(this.#path("ls"), fileList, call);
    const files = (value ?? []).flatMap(({ Name, Size }) => {
      const [, stream, number] = NAME.exec(Name) ?? [];
      return stream ? { stream: stream as Stream, number: Number(number), size: Size } : [];
    });
    return files.sort((a, b) => a.number - b.number || b.stream.localeCompare(a.stream));
  }

  /**
   * Undefined if these bytes could not be read. Nomad reports that with status 200 and a message in their place, so
   * the length is checked, and bytes that are few enough to be a message are confirmed by a read of one.
   */
  async read(file: LogFile, offset: number, length: number): Promise<Buffer | undefined> {
    const bytes = await this.#readAt(file, offset, length);
    if (bytes.length !== length) return undefined;
    if (length > LONGEST_ERROR_BYTES) return bytes;
    return (await this.#readAt(file, offset + length - 1, 1)).equals(bytes.subarray(-1)) ? bytes : undefined;
  }

  #readAt({ stream, number }: LogFile, offset: number, limit: number): Promise<Buffer> {
    const query = { path: `${FOLDER}/${TASK}.${stream}.${number}`, offset, limit };
    return this.api.bytes(this.#path("readat"), { query, timeoutMs: READ_MS, signal: this.signal });
  }

  #path(verb: string): string {
    return `/v1/client/fs/${verb}/${encodeURIComponent(this.allocation)}`;
  }
}
