import { basename, join } from "node:path";
import type { SessionRecord } from "@lifesign/store";
import { drainSpool } from "../agents/spool.js";
import { assess } from "../assess.js";
import type { Context } from "../context.js";
import { rebuildRecords } from "../job-records.js";
import { FolderWatches } from "./folders.js";

/** Which live sessions a look assesses, besides those whose files or record have changed. */
export type Reach = "changed" | "unsignalled" | "all";

/** Knows which sessions may have changed since it last looked, and assesses those. */
export class Lookout {
  readonly #context: Context;
  readonly #folders: FolderWatches;
  readonly #spool: string;
  #live = new Map<string, SessionRecord>();
  /** Sessions that can change without a file event: those with no living keeper, and jobs with an agent inside. */
  readonly #unsignalled = new Set<string>();
  readonly #touched = new Set<string>();
  #storeTouched = true;
  #cursor = 0;

  constructor(context: Context, onFileEvent: () => void) {
    this.#context = context;
    this.#spool = join(context.home, "spool");
    this.#folders = new FolderWatches((folder, name) => {
      if (folder === context.home) {
        if (name === "spool") this.#folders.drop(this.#spool);
        else if (name !== null && !name.startsWith(basename(context.databasePath))) return;
        this.#storeTouched = true;
      } else if (folder !== this.#spool) this.#touched.add(basename(folder));
      onFileEvent();
    });
  }

  /** The latest event's cursor, as of the last look. */
  get cursor(): number {
    return this.#cursor;
  }

  /** Gives a warning for whatever it saw and could not store. */
  async look(reach: Reach): Promise<string[]> {
    const context = this.#context;
    const warnings = new Set([drainSpool(context) ?? []].flat());
    const latest = context.store.events.latestCursor();
    // The database was deleted under an open store, which must not make running jobs disappear.
    if (latest === 0 && this.#cursor > 0 && !context.readOnly) rebuildRecords(context.store, context.supervisor);
    if (reach === "all" || this.#storeTouched || latest !== this.#cursor) this.#readRecords();

    const due = ({ id }: SessionRecord) =>
      reach === "all" || this.#touched.has(id) || (reach === "unsignalled" && this.#unsignalled.has(id));
    const records = [...this.#live.values()].filter(due);
    this.#touched.clear();
    for (const { record, evidence } of await assess(context, records, { warnings })) {
      const signalled =
        evidence.job?.keeper.verdict === "alive" && !evidence.binding && this.#folders.has(this.#folderOf(record));
      this.#unsignalled[signalled ? "delete" : "add"](record.id);
      if (record.ending) this.#live.delete(record.id);
      else this.#live.set(record.id, record);
    }
    this.#cursor = context.store.events.latestCursor();
    return [...warnings];
  }

  close(): void {
    this.#folders.keep(new Set());
  }

  #folderOf({ id }: SessionRecord): string {
    return join(this.#context.home, "jobs", id);
  }

  /** The watches are set before the sessions are assessed, so that no change falls between the two. */
  #readRecords(): void {
    const records = this.#context.store.sessions.list({ live: true });
    this.#storeTouched = false;
    for (const { id, revision } of records) if (this.#live.get(id)?.revision !== revision) this.#touched.add(id);
    this.#live = new Map(records.map((record) => [record.id, record]));
    for (const id of this.#unsignalled) if (!this.#live.has(id)) this.#unsignalled.delete(id);
    const jobs = records.filter(({ keeper }) => keeper).map((record) => this.#folderOf(record));
    this.#folders.keep(new Set([this.#context.home, this.#spool, ...jobs]));
  }
}
