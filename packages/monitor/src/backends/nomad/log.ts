import { setTimeout as sleep } from "node:timers/promises";
import { type Log, openLog } from "@lifesign/logs";
import type { SessionRecord } from "@lifesign/store";
import { assessOne } from "../../core/assess.js";
import { followedLog } from "../../core/followed-log.js";
import type { AssessParts, Parts } from "../../core/parts.js";
import { queuedLog } from "../queued/log.js";
import type { Clusters } from "./clusters.js";
import { downloadLog } from "./download.js";
import { isUnsent } from "./placement.js";

const FOLLOW_MS = 400;
/** A job's end must not leave its follower waiting for a node that does not come back. */
const TRIES_AFTER_END = 10;

type LogParts = AssessParts & Parts<"home" | "readOnly" | "until">;

/** The local copy of a job's log, which is brought up to date first and while it is followed. */
async function copiedLog(
  parts: LogParts,
  clusters: Clusters,
  id: string,
  onIncomplete?: (why: string) => void,
): Promise<Log> {
  const { files } = clusters;
  const log = openLog(files.log(id));

  async function refresh(signal?: AbortSignal) {
    const { record, verdict, evidence } = await assessOne(parts, id);
    const ended = verdict.state === "ended";
    const doubt = evidence.nomad?.verdict === "unknown" ? evidence.nomad.detail : undefined;
    const why = doubt ?? (await downloadLog(parts, clusters, record, ended, signal));
    // A node may flush output after it has reported the end, so only a closed copy is final.
    return { ended, why, final: ended && !files.isUnfetched(id) };
  }

  let latest = await refresh();

  async function follow(signal: AbortSignal): Promise<void> {
    for (let tries = 0; ; await sleep(FOLLOW_MS, undefined, { signal })) {
      latest = await refresh(signal);
      if (latest.final || (latest.ended && ++tries === TRIES_AFTER_END)) return;
    }
  }

  const report = () => latest.why !== undefined && onIncomplete?.(latest.why);
  return followedLog(parts, log, (options, signal) => {
    if (!options.follow) return void report();
    // This fires as the read ends, also if that is because another process has closed the log.
    signal.addEventListener("abort", () => latest.ended && !options.signal?.aborted && report());
    return follow(signal);
  });
}

/** The log of a job on Nomad. For one that waits here it is empty, and following it waits for the start. */
export async function nomadLog(
  parts: LogParts,
  clusters: Clusters,
  record: SessionRecord,
  onIncomplete?: (why: string) => void,
): Promise<Log> {
  const open = () => copiedLog(parts, clusters, record.id, onIncomplete);
  if (!isUnsent(record)) return open();
  async function* onceOpen<T>(read: (log: Log) => AsyncIterable<T>) {
    yield* read(await open());
  }
  return queuedLog(parts, record, () => ({
    stats: () => openLog(clusters.files.log(record.id)).stats(),
    read: (options) => onceOpen((log) => log.read(options)),
    lines: (options) => onceOpen((log) => log.lines(options)),
    text: (options) => onceOpen((log) => log.text(options)),
  }));
}
