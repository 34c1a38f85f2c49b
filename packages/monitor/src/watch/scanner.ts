import { basename, join } from "node:path";
import type { Liveness } from "@lifesign/probe";
import type { SessionRecord } from "@lifesign/store";
import { assess, currentSessions, discoverSessions } from "../core/assess.js";
import { detailIfReadable } from "../core/details.js";
import type { Assessment } from "../core/judge.js";
import { LiveSessions } from "../core/live-sessions.js";
import type { AssessParts, Parts } from "../core/parts.js";
import { rebuildRecords } from "../core/rebuild.js";
import { FolderWatches } from "./folders.js";
import { RemoteScan } from "./remote-scan.js";

/**
 * Which live sessions a scan assesses. Each adds to the one before: those whose files or record have changed, those
 * that give no file event, jobs whose processes no longer simply run, and all.
 */
export type ScanDepth = "changed" | "polled" | "probed" | "all";

/** `final`: a job's end is on disk. `settling`: more file events, or a commit, may follow at once. */
export type OnChange = (change: "final" | "settling") => void;

/** The last file that a keeper puts into a job's folder. */
const END_FILE = "exit.json";

const runs = (liveness: Liveness | null | undefined) => liveness?.verdict === "alive" && !liveness.paused;

/** Knows which sessions may have changed since its last scan, and assesses those. */
export class Scanner {
  readonly #parts: AssessParts & Parts<"home" | "databasePath" | "readOnly">;
  readonly #folders: FolderWatches;
  readonly #spool: string;
  readonly #stored: LiveSessions;
  /** The live sessions, less the jobs that only wait, which are set aside once they have been assessed. */
  #live = new Map<string, SessionRecord>();
  /** Sessions that can change without a file event: all but queued jobs and those that simply run. */
  readonly #polled = new Set<string>();
  readonly #touched = new Set<string>();
  #storeTouched = true;
  #cursor = 0;
  readonly #remoteScan = new RemoteScan();
  readonly #onChange: OnChange;

  constructor(parts: AssessParts & Parts<"home" | "databasePath" | "readOnly">, onChange: OnChange) {
    this.#onChange = onChange;
    this.#parts = parts;
    this.#stored = new LiveSessions(parts);
    this.#spool = join(parts.home, "spool");
    this.#folders = new FolderWatches((folder, name) => {
      if (folder === parts.home) {
        if (name === "spool") this.#folders.drop(this.#spool);
        else if (name !== null && !name.startsWith(basename(parts.databasePath))) return;
        this.#storeTouched = true;
      } else if (folder !== this.#spool) this.#touched.add(basename(folder));
      onChange(name === END_FILE ? "final" : "settling");
    });
  }

  /** The latest event's cursor, as of the last scan. */
  get cursor(): number {
    return this.#cursor;
  }

  get liveCount(): number {
    return this.#stored.count;
  }

  /** Whether a file event would announce any change that a poll could find. */
  get isCovered(): boolean {
    return this.#polled.size === 0 && this.#folders.has(this.#parts.home);
  }

  /** Gives a warning for whatever it saw and could not store. Unless `isSettled`, a later scan reads the records again. */
  async scan(depth: ScanDepth, isSettled: boolean): Promise<string[]> {
    const parts = this.#parts;
    const warnings = new Set<string>();
    const storeTouched = this.#storeTouched;
    if (isSettled) this.#storeTouched = false;
    if (depth !== "changed") await discoverSessions(parts, warnings);
    currentSessions(parts, warnings);
    const latest = parts.store.events.latestCursor();
    // A history only grows, so a shorter one means that the database was replaced. Running jobs must not disappear with it.
    if (latest < this.#cursor && !parts.readOnly) rebuildRecords(parts, parts.store);
    if (depth === "all" || storeTouched || latest !== this.#cursor) this.#readRecords(depth === "all");

    if (depth === "probed") this.#probeJobs();
    const due = ({ id }: SessionRecord) =>
      depth === "all" || this.#touched.has(id) || (depth !== "changed" && this.#polled.has(id));
    const records = [...this.#live.values()].filter(due);
    this.#touched.clear();
    const local: SessionRecord[] = [];
    const remote: SessionRecord[] = [];
    for (const record of records) (this.#isRemote(record) ? remote : local).push(record);
    await this.#assess(local, warnings);
    for (const { id } of remote) this.#polled.add(id);
    if (remote.length > 0) this.#remoteScan.begin((found) => this.#assessRemote(remote, found));
    if (depth === "all") await this.#remoteScan.finished;
    const lasting = this.#remoteScan.take(() => [...this.#live.values()].some((record) => this.#isRemote(record)));
    this.#cursor = parts.store.events.latestCursor();
    return [...new Set([...warnings, ...lasting])];
  }

  async #assess(records: SessionRecord[], warnings: Set<string>): Promise<void> {
    for (const seen of await assess(this.#parts, records, { warnings, directOnly: true })) {
      const { record } = seen;
      // It was removed while its server was being asked.
      if (this.#isRemote(record) && !this.#live.has(record.id)) continue;
      this.#polled[record.ending || this.#hasFileEvents(seen) ? "delete" : "add"](record.id);
      const onlyWaits = record.state === "queued" && !record.keeper && !this.#polled.has(record.id);
      if (onlyWaits) this.#stored.setAside(record.id);
      if (record.ending || onlyWaits) this.#live.delete(record.id);
      else this.#live.set(record.id, record);
    }
  }

  async #assessRemote(records: SessionRecord[], warnings: Set<string>): Promise<void> {
    const cursor = this.#cursor;
    await this.#assess(records, warnings);
    if (this.#parts.store.events.latestCursor() !== cursor) this.#onChange("settling");
  }

  close(): void {
    this.#folders.keep(new Set());
  }

  #hasFileEvents({ record, verdict, evidence: { job, binding, activities } }: Assessment): boolean {
    if (verdict.state === "queued") return !this.#isRemote(record);
    const isWatched = this.#eventFolders(record).some((folder) => this.#folders.has(folder));
    // A job can begin to read its terminal without writing anything, and its keeper does not notice that by itself.
    if (!job?.waiting && detailIfReadable(record, "input") === "terminal") return false;
    return runs(job?.keeper) && runs(job?.process) && !binding && !activities && isWatched;
  }

  /** Finds a killed keeper or a suspended command, for a tenth of what assessing the job would cost. */
  #probeJobs(): void {
    const questions = [...this.#live.values()].flatMap(({ id, keeper, process }) =>
      keeper && process ? [keeper, process].map((identity) => ({ id, identity })) : [],
    );
    const answers = this.#parts.probe.checkAll(questions.map(({ identity }) => identity));
    for (const [index, { id }] of questions.entries()) if (!runs(answers[index])) this.#touched.add(id);
  }

  #eventFolders(record: SessionRecord): string[] {
    return [this.#parts.backends.of(record).eventFolder?.(record) ?? []].flat();
  }

  #isRemote(record: SessionRecord): boolean {
    return this.#parts.backends.of(record).isRemote?.(record) ?? false;
  }

  /** The watches are set before the sessions are assessed, so that no change falls between the two. */
  #readRecords(whole: boolean): void {
    this.#stored.catchUp();
    const { records } = this.#stored.read({ whole });
    for (const { id, revision } of records) if (this.#live.get(id)?.revision !== revision) this.#touched.add(id);
    for (const { sessionId } of this.#parts.store.activities.list()) this.#touched.add(sessionId);
    this.#live = new Map(records.map((record) => [record.id, record]));
    for (const id of this.#polled) if (!this.#live.has(id)) this.#polled.delete(id);
    const jobs = records.flatMap((record) => this.#eventFolders(record));
    this.#folders.keep(new Set([this.#parts.home, this.#spool, ...jobs]));
  }
}
