import { isSystemError } from "@lifesign/internal/system-error";
import { type Job, type Nomad, NomadError } from "@lifesign/nomad";
import type { SessionRecord } from "@lifesign/store";
import { UnusableRecordError } from "../../core/errors.js";
import type { CallerKnowledge } from "../../core/evidence.js";
import type { Parts } from "../../core/parts.js";
import { updateSession } from "../../core/update-session.js";
import { claimStart, NoLongerDue, noteFailedTry } from "../queued/launch.js";
import { accessFailure, type Clusters } from "./clusters.js";
import { type Placement, placementChange, placementOf, requirePlacement } from "./placement.js";
import { submitOptionsOf } from "./prepare.js";
import { prepareFiles } from "./record.js";
import { readRecordCopy } from "./record-copies.js";
import { refusal, send } from "./send.js";
import { requireStart } from "./start-file.js";

/** A cluster that is away is left alone this long, so that waiting for it does not hold up the local jobs. */
const RETRY_MS = 10_000;

async function requireAccess({ setbacks }: Clusters, nomad: Nomad): Promise<void> {
  const last = setbacks.get(nomad);
  if (last && performance.now() - last.at < RETRY_MS) throw last.error;
  const error = await accessFailure(nomad);
  if (!error) return;
  setbacks.set(nomad, { at: performance.now(), error });
  throw error;
}

/** From here on the job is Nomad's: it is never sent a second time, whatever becomes of this try. */
function recordAsSent(parts: Parts<"home" | "store">, { files }: Clusters, id: string, job: Placement["job"]): void {
  parts.store.transaction(() => {
    const sent = updateSession(parts, id, (record) => {
      claimStart(parts, record);
      const { details } = placementChange({ job, unsent: undefined, sentAt: Date.now() })(record);
      // The change of state enters the history, which tells each watcher that the job no longer merely waits.
      return { state: "starting", details: { ...details, putOff: null, setback: null } };
    });
    if (!sent) throw new NoLongerDue();
    prepareFiles(parts, files, sent);
  });
}

/** Submits a job whose turn has come. If Nomad cannot be asked, it throws, and the job goes on waiting. */
export async function launchOnNomad(
  parts: Parts<"home" | "store">,
  clusters: Clusters,
  record: SessionRecord,
): Promise<CallerKnowledge> {
  const { id } = record;
  const target = clusters.targetOf(requirePlacement(record).cluster);
  let isSent = false;
  const onIntent = (job: Job) => {
    recordAsSent(parts, clusters, id, job);
    isSent = true;
  };
  try {
    // A power cut can take the database's last changes and leave the copy, which then says that the job was sent.
    const copy = readRecordCopy(parts, id);
    const earlier = copy && placementOf(copy as SessionRecord)?.job;
    if (earlier) onIntent(earlier);
    else {
      const options = submitOptionsOf(requireStart(parts, id));
      await requireAccess(clusters, target.nomad);
      await send(parts, target, { ...options, onIntent });
    }
    return {};
  } catch (error) {
    if (error instanceof NoLongerDue) return {};
    if (error instanceof UnusableRecordError) return { startFailure: error.message };
    if (error instanceof NomadError && isSent) return error.code === "START_UNCONFIRMED" ? {} : refusal(error);
    if (error instanceof NomadError || isSystemError(error)) noteFailedTry(parts, record, error);
    throw error;
  }
}
