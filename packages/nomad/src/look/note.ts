// The launcher leaves notes in the allocation's folder, on what an exit result alone cannot tell.
import type { Api, Call } from "../api/api.js";
import type { Allocation } from "../api/schemas.js";
import { MissingFileError, NomadError } from "../errors.js";
import type { Job } from "../job/job.js";
import { NOTE_PATH, NOTED_EXIT_CODE, NOTES, TIMER_PATH } from "../job/launcher.js";
import type { Run } from "./run.js";
import type { Sighting } from "./sighting.js";
import { receivedAt, timesStarted } from "./task.js";

type Ended = Extract<Sighting, { verdict: "ended" }>;

const NOT_STARTED = {
  cwd: "its working folder could not be entered",
  exec: "its program was not found, or could not be run",
};

/** The lines of a note, which are among `words`. None, if it does not exist or may not be read. */
async function readNote<Word extends string>(
  api: Api,
  { ID }: Allocation,
  { path, words }: { path: string; words: readonly Word[] },
  call: Call,
): Promise<Word[] | "unanswered"> {
  try {
    // Nomad gives a failure to read the file in place of its text.
    const text = String(await api.bytes(`/v1/client/fs/cat/${encodeURIComponent(ID)}`, { ...call, query: { path } }));
    const lines = text.split("\n").flatMap((line) => words.filter((word) => word === line));
    const never = /^$|no such file or directory|unknown allocation|permission denied/i.test(text);
    return lines.length > 0 || never ? lines : "unanswered";
  } catch (error) {
    if (!(error instanceof NomadError)) throw error;
    return error instanceof MissingFileError || error.code === "NOMAD_DENIED" ? [] : "unanswered";
  }
}

function unanswered({ node, allocationId, position }: Ended, detail: string): Sighting {
  return { verdict: "unknown", node, allocationId, startedAt: null, position, detail };
}

/** Tells the launcher's own exit from the command's. Without a note, exit code 127 stands. */
async function withLauncherNote(api: Api, seen: Ended, allocation: Allocation, call: Call): Promise<Sighting> {
  if (seen.exit?.code !== NOTED_EXIT_CODE) return seen;
  const lines = await readNote(api, allocation, { path: NOTE_PATH, words: NOTES }, call);
  if (lines === "unanswered") {
    const question = `${seen.node} does not say whether the command ran`;
    return unanswered(seen, `its task ended with code ${NOTED_EXIT_CODE}, and ${question}`);
  }
  const [note] = lines;
  if (note === "cwd" || note === "exec")
    return { ...seen, ran: false, startedAt: null, exit: null, detail: NOT_STARTED[note] };
  if (!note || timesStarted(allocation) > 1) return seen;
  return { ...seen, exit: null, endedAt: null, detail: "Nomad lost track of it, and it was not run a second time" };
}

/** The times do not prove a timeout: a client that was down records an exit only when it is back. */
async function withTimerNote(api: Api, seen: Ended, allocation: Allocation, call: Call): Promise<Sighting> {
  const lines = await readNote(api, allocation, { path: TIMER_PATH, words: ["armed", "fired"] }, call);
  if (lines === "unanswered")
    return unanswered(seen, `its task has ended, and ${seen.node} does not say whether that was at its timeout`);
  if (lines.includes("fired")) return { ...seen, timeout: "reached" };
  return lines.includes("armed") ? seen : { ...seen, timeout: "unproven" };
}

/** What Nomad's lists say of a run, corrected by the notes on its node. */
export async function withNotes(api: Api, job: Job, run: Run, call: Call): Promise<Sighting | undefined> {
  const { sighting, allocation } = run;
  if (!allocation || sighting?.verdict !== "ended") return sighting;
  const seen = await withLauncherNote(api, sighting, allocation, call);
  if (job.timeoutMs === undefined || seen.verdict !== "ended" || !seen.exit || seen.stop === "request") return seen;
  const endedInTime = seen.endedAt !== null && seen.endedAt - (receivedAt(allocation) ?? 0) < job.timeoutMs;
  return endedInTime ? seen : withTimerNote(api, seen, allocation, call);
}
