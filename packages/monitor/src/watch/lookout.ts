import { basename, join } from "node:path";
import type { Liveness } from "@lifesign/probe";
import type { SessionRecord } from "@lifesign/store";
import { drainSpool } from "../agents/spool.js";
import { type Assessment, assess } from "../assess.js";
import type { Context } from "../context.js";
import { rebuildRecords } from "../rebuild.js";
import { FolderWatches } from "./folders.js";
import { isRemote, RemoteLook } from "./remote-look.js";

/**
 * Which live sessions a look assesses. Each adds to the one before: those whose files or record have changed, those
 * that give no file event, jobs whose processes no longer simply run, and all.
 */
export type Reach = "changed" | "unsignalled" | "probed" | "all";

const runs = (liveness: Liveness | null | undefined) => liveness?.verdict === "alive" && !liveness.paused;

/** Knows which sessions may have changed since it last looked, and assesses those. */
export class Lookout {
  readonly #context: Context;
  readonly #folders: FolderWatches;
  readonly #spool: string;
  #live = new Map<string, SessionRecord>();
  /** Sessions that can change without a file event: all but queued jobs and those that simply run. */
  readonly #unsignalled = new Set<string>();
  readonly #touched = new Set<string>();
  #storeTouched = true;
  #cursor = 0;
  readonly #remoteLook = new RemoteLook();
  readonly #onChange: () => void;

  constructor(context: Context, onChange: () => void) {
    this.#onChange = onChange;
    this.#context = context;
    this.#spool = join(context.home, "spool");
    this.#folders = new FolderWatches((folder, name) => {
      if (folder === context.home) {
        if (name === "spool") this.#folders.drop(this.#spool);
        else if (name !== null && !name.startsWith(basename(context.databasePath))) return;
        this.#storeTouched = true;
      } else if (folder !== this.#spool) this.#touched.add(basename(folder));
      onChange();
    });
  }

  /** The latest event's cursor, as of the last look. */
  get cursor(): number {
    return this.#cursor;
  }

  get liveCount(): number {
    return this.#live.size;
  }

  /** Whether a file event would announce any change that a poll could find. */
  get isCovered(): boolean {
    return this.#unsignalled.size === 0 && this.#folders.has(this.#context.home);
  }

  /** Gives a warning for whatever it saw and could not store. */
  async look(reach: Reach): Promise<string[]> {
    const context = this.#context;
    const warnings = new Set([drainSpool(context) ?? []].flat());
    const latest = context.store.events.latestCursor();
    // The database was deleted under an open store, which must not make running jobs disappear.
    if (latest === 0 && this.#cursor > 0 && !context.readOnly) rebuildRecords(context, context.store);
    if (reach === "all" || this.#storeTouched || latest !== this.#cursor) this.#readRecords();

    if (reach === "probed") this.#probeJobs();
    const due = ({ id }: SessionRecord) =>
      reach === "all" || this.#touched.has(id) || (reach !== "changed" && this.#unsignalled.has(id));
    const records = [...this.#live.values()].filter(due);
    this.#touched.clear();
    const local: SessionRecord[] = [];
    const remote: SessionRecord[] = [];
    for (const record of records) (isRemote(record) ? remote : local).push(record);
    await this.#assess(local, warnings);
    for (const { id } of remote) this.#unsignalled.add(id);
    if (remote.length > 0) this.#remoteLook.begin((found) => this.#assessRemote(remote, found));
    if (reach === "all") await this.#remoteLook.finished;
    const lasting = this.#remoteLook.take(this.#live);
    this.#cursor = context.store.events.latestCursor();
    return [...new Set([...warnings, ...lasting])];
  }

  async #assess(records: SessionRecord[], warnings: Set<string>): Promise<void> {
    for (const seen of await assess(this.#context, records, { warnings })) {
      const { record } = seen;
      // It was removed while its server was being asked.
      if (isRemote(record) && !this.#live.has(record.id)) continue;
      this.#unsignalled[record.ending || this.#isSignalled(seen) ? "delete" : "add"](record.id);
      if (record.ending) this.#live.delete(record.id);
      else this.#live.set(record.id, record);
    }
  }

  async #assessRemote(records: SessionRecord[], warnings: Set<string>): Promise<void> {
    const cursor = this.#cursor;
    await this.#assess(records, warnings);
    if (this.#context.store.events.latestCursor() !== cursor) this.#onChange();
  }

  close(): void {
    this.#folders.keep(new Set());
  }

  #isSignalled({ record, verdict, evidence: { job, binding, activities } }: Assessment): boolean {
    if (verdict.state === "queued") return !isRemote(record);
    return (
      runs(job?.keeper) && runs(job?.process) && !binding && !activities && this.#folders.has(this.#folderOf(record))
    );
  }

  /** Finds a killed keeper or a suspended command, for a tenth of what assessing the job would cost. */
  #probeJobs(): void {
    const questions = [...this.#live.values()].flatMap(({ id, keeper, process }) =>
      keeper && process ? [keeper, process].map((identity) => ({ id, identity })) : [],
    );
    const answers = this.#context.probe.checkAll(questions.map(({ identity }) => identity));
    for (const [index, { id }] of questions.entries()) if (!runs(answers[index])) this.#touched.add(id);
  }

  #folderOf({ id }: SessionRecord): string {
    return join(this.#context.home, "jobs", id);
  }

  /** The watches are set before the sessions are assessed, so that no change falls between the two. */
  #readRecords(): void {
    const records = this.#context.store.sessions.list({ live: true });
    this.#storeTouched = false;
    for (const { id, revision } of records) if (this.#live.get(id)?.revision !== revision) this.#touched.add(id);
    for (const { sessionId } of this.#context.store.activities.list()) this.#touched.add(sessionId);
    this.#live = new Map(records.map((record) => [record.id, record]));
    for (const id of this.#unsignalled) if (!this.#live.has(id)) this.#unsignalled.delete(id);
    const jobs = records.filter(({ keeper }) => keeper).map((record) => this.#folderOf(record));
    this.#folders.keep(new Set([this.#context.home, this.#spool, ...jobs]));
  }
}
