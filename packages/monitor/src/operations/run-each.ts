import { shellCommand } from "@lifesign/internal/shell-command";
import { enqueueAll, MAX_QUEUED } from "../backends/queued/enqueue.js";
import { assess } from "../core/assess.js";
import type { RecordJob } from "../core/backend.js";
import { MonitorError } from "../core/errors.js";
import type { RunOptions } from "../core/run-options.js";
import type { Session } from "../core/session.js";
import { toSession } from "../core/session-view.js";
import { platformOf } from "../core/shell-line.js";
import { cmdLineForItem, commandForItem, PLACEHOLDER, shellLineForItems } from "./each-command.js";
import { refuseHeldName } from "./names.js";
import { applyRetentionIfDue } from "./prune.js";
import { prepareRun } from "./run.js";

/** Linux passes no longer argument to a process. */
const MAX_ITEM_BYTES = 128 * 1024 - 1;
const FOR_ONE_JOB = ["port", "key", "ifNotRunning", "perProject"] as const;

const invalid = (problem: string) => new MonitorError("INVALID_OPTION", `Nothing was queued: ${problem}.`);

function checkItems(items: readonly string[]): void {
  if (!Array.isArray(items) || items.length === 0) throw invalid("the list is empty");
  if (items.length > MAX_QUEUED) throw invalid(`the list has more than ${MAX_QUEUED} items`);
  for (const [index, item] of items.entries()) {
    if (typeof item !== "string" || item.includes("\0")) throw invalid(`item ${index + 1} is not text without a NUL`);
    if (Buffer.byteLength(item) > MAX_ITEM_BYTES) throw invalid(`item ${index + 1} is longer than 128 kB`);
  }
}

function namesFor(name: string, items: readonly string[]): string[] {
  if (!name.includes(PLACEHOLDER)) return items.map((_, index) => `${name}-${index + 1}`);
  const names = items.map((item) => name.replaceAll(PLACEHOLDER, () => item));
  if (new Set(names).size < names.length) throw invalid("an item comes twice, so two jobs would have one name");
  return names;
}

/** Queues one job for each item: all of them, or none. */
export async function runEach(
  parts: Parameters<typeof prepareRun>[0],
  items: readonly string[],
  options: RunOptions & { queue: string },
): Promise<Session[]> {
  parts.requireWritable("start a job");
  checkItems(items);
  if (options?.queue === undefined) throw invalid("the jobs of a list need a queue");
  const single = FOR_ONE_JOB.find((key) => options[key]);
  if (single) throw invalid(`the option ${single} is for one job, and not for a list`);
  const { command, shell, name } = options;
  if (!Array.isArray(command) || !command.join("").trim() || command.some((word) => typeof word !== "string"))
    throw invalid("the command must be a list of a program and its arguments");

  const { job } = await prepareRun(
    parts,
    shell ? { ...options, command: [shellLineForItems(command.join(" "))] } : options,
  );
  const throughShellFor = (item: string) =>
    platformOf(options) === "win32"
      ? shellCommand(cmdLineForItem(command.join(" "), item))
      : [...job.command, "sh", item];
  const names = name ? namesFor(name, items) : [];
  const jobs = items.map((item, index) => ({
    ...job,
    name: names[index],
    command: shell ? throughShellFor(item) : commandForItem(command, item),
  }));
  await parts.ensureDaemon?.();
  if (name) {
    // A holder that has ended unnoticed gives its name up here.
    const wanted = new Set<string | null>(names);
    const holders = parts.store.sessions.list({ live: true }).filter((record) => wanted.has(record.name));
    await assess(parts, holders, { mustSave: true });
  }
  const recordJob: RecordJob = (fields) => {
    refuseHeldName(parts, fields.name);
    return parts.store.sessions.create(fields);
  };
  const cluster = options.on && parts.backends.clusters[options.on];
  const records = await (cluster ? cluster.enqueueAll(jobs, recordJob, options) : enqueueAll(parts, jobs, recordJob));
  const sessions = (await assess(parts, records)).slice(0, records.length).map(toSession);
  await applyRetentionIfDue(parts);
  return sessions;
}
