import type { Api, Call } from "../api/api.js";
import { MissingFileError, NomadError } from "../errors.js";
import { type LauncherNote, NOTE_PATH, NOTED_EXIT_CODE, NOTES } from "../job/launcher.js";
import { decidingAllocation, interpret, type JobRecords } from "./interpret.js";
import type { Sighting } from "./sighting.js";
import { timesStarted } from "./task.js";

const NOT_STARTED = {
  cwd: "its working folder could not be entered",
  exec: "its program was not found, or could not be run",
};

/** Reads the file in which the launcher says why it did not run the command. With "none", exit code 127 stands. */
async function readNote(api: Api, allocationId: string, call: Call): Promise<LauncherNote | "none" | "unanswered"> {
  try {
    const path = `/v1/client/fs/cat/${encodeURIComponent(allocationId)}`;
    // Nomad gives a failure to read the file in place of its text.
    const text = (await api.bytes(path, { ...call, query: { path: NOTE_PATH } })).toString();
    const never = /^$|no such file or directory|unknown allocation|permission denied/i.test(text);
    return NOTES.find((note) => text.startsWith(`${note}\n`)) ?? (never ? "none" : "unanswered");
  } catch (error) {
    if (!(error instanceof NomadError)) throw error;
    return error instanceof MissingFileError || error.code === "NOMAD_DENIED" ? "none" : "unanswered";
  }
}

/** As `interpret`, and tells the launcher's own exit from the command's. */
export async function sightingOf(api: Api, records: JobRecords, call: Call): Promise<Sighting | undefined> {
  const seen = interpret(records);
  const allocation = decidingAllocation(records.allocations);
  if (!allocation || seen?.verdict !== "ended" || seen.exit?.code !== NOTED_EXIT_CODE) return seen;
  const note = await readNote(api, allocation.ID, call);
  if (note === "unanswered") {
    const detail = `its task ended with code ${NOTED_EXIT_CODE}, and ${seen.node} does not say whether the command ran`;
    return { verdict: "unknown", node: seen.node, allocationId: seen.allocationId, startedAt: null, detail };
  }
  if (note === "cwd" || note === "exec")
    return { ...seen, ran: false, startedAt: null, exit: null, detail: NOT_STARTED[note] };
  if (note === "none" || timesStarted(allocation) > 1) return seen;
  return { ...seen, exit: null, endedAt: null, detail: "Nomad lost track of it, and it was not run a second time" };
}
