import { once } from "node:events";
import { type Log, openPlainLog } from "@lifesign/logs";
import type { Identity } from "@lifesign/probe";
import type { SessionRecord } from "@lifesign/store";
import type { StopOptions } from "@lifesign/supervisor";
import { assessOne } from "../../core/assess.js";
import type { Backend, StopAnswer } from "../../core/backend.js";
import { refuseIf } from "../../core/errors.js";
import { followedLog } from "../../core/followed-log.js";
import {
  ALREADY_ENDED,
  cannotStop,
  noLogError,
  processTreeOf,
  stopProcessOf,
  stopWithNote,
  whyNoRestart,
} from "../../core/outside-process.js";
import type { AssessParts, Parts } from "../../core/parts.js";
import { membersToSignal } from "../../core/processes.js";
import { nextPoll, POLL_MS, waitForEnd } from "../../core/wait.js";
import { trackedEvidence } from "./evidence.js";
import { explainTracked } from "./explain.js";
import { conversationsInFile, mayHaveBeenKilled } from "./resume.js";
import { runsSolve, solveConversations, solveResumeCommand } from "./solve.js";
import { stopTarget } from "./stop.js";
import { requireTracking, trackingOf } from "./tracking.js";

/** Each look at a source may run a program, so a wait polls less often. */
const SOURCE_POLL_MS = 500;

function whyReadOnly(record: SessionRecord): string | undefined {
  const { mirrored, target } = requireTracking(record) ?? {};
  return mirrored ? `Session ${record.id} is only mirrored, read-only. End it from ${target?.source}.` : undefined;
}

function whyNoPause(record: SessionRecord): string | undefined {
  const isInTmux = record.process && trackingOf(record)?.target?.source === "tmux";
  return isInTmux ? `Cannot pause ${record.id}: tmux would continue it at once.` : undefined;
}

async function stopTracked(
  parts: Parts<"probe" | "supervisor" | "store" | "sources" | "until">,
  record: SessionRecord,
  options: StopOptions,
): Promise<StopAnswer> {
  if (record.ending) return ALREADY_ENDED;
  refuseIf(whyReadOnly(record));
  const { target, seen } = trackingOf(record) ?? {};
  if (!target) return stopProcessOf(parts, record, options);
  if (!seen) return cannotStop("it has not been seen yet, so there is nothing to stop");
  return stopWithNote(parts, record.id, () => stopTarget(parts, target, options));
}

/** The process of a screen or Zellij session is its server, which a signal that is meant for the work would end. */
function workInServer(parts: Parts<"probe">, record: SessionRecord, wholeTree: boolean): Identity[] | undefined {
  const { process: server } = record;
  const name = server && trackingOf(record)?.target && parts.probe.describe(server)?.name;
  if (!name || !/^(screen|zellij)/i.test(name)) return undefined;
  return membersToSignal(processTreeOf(parts, record))
    .filter(({ identity, parentPid }) => (wholeTree ? identity.pid !== server.pid : parentPid === server.pid))
    .map(({ identity }) => identity);
}

/** Nothing in a plain file says that it is closed, so following it also waits for the session's end. */
function fileLogOf(parts: AssessParts & Parts<"until">, record: SessionRecord): Log {
  const path = requireTracking(record)?.log;
  if (!path) throw noLogError(record);
  let { ending } = record;
  const untilEnded = async (signal: AbortSignal) => {
    ({ ending } = (await waitForEnd(parts, await assessOne(parts, record.id), { signal })).record);
  };
  return followedLog(parts, openPlainLog(path), ({ follow }, signal) => {
    if (ending) return undefined;
    // While the session lives, a read that does not follow must still give its last line as partial.
    return follow ? untilEnded(signal) : once(signal, "abort");
  });
}

/** A process, pane, container or other tool's session that lifesign was asked to watch. */
export function trackedBackend(parts: AssessParts & Parts<"env" | "supervisor" | "sources" | "until">): Backend {
  return {
    owns: ({ kind }) => kind === "tracked",
    gather: (records, now) => trackedEvidence(parts, records, now),
    describe(record) {
      const { target, log, mirrored = false } = trackingOf(record) ?? {};
      return {
        source: target && { type: target.source, name: target.name, server: target.server, mirrored },
        logFile: log,
      };
    },
    explain: explainTracked,
    refusal(record, action) {
      if (action === "restart") return whyNoRestart(record);
      return whyReadOnly(record) ?? (action === "pause" ? whyNoPause(record) : undefined);
    },
    stop: (record, options) => stopTracked(parts, record, options),
    processes: (record) => processTreeOf(parts, record),
    recipients: (record, wholeTree) => workInServer(parts, record, wholeTree),
    logMayComeLater: true,
    log: (record) => fileLogOf(parts, record),
    waitForChange: (_record, { source }, signal) => nextPoll(signal, source ? SOURCE_POLL_MS : POLL_MS),
    findConversations(record) {
      const path = trackingOf(record)?.log;
      if (!path) return undefined;
      return runsSolve(record) ? solveConversations(path) : conversationsInFile(parts, path);
    },
    resumeCommand: solveResumeCommand,
    mayHaveBeenKilled,
    isMirror: (record) => trackingOf(record)?.mirrored === true,
    isRemote: (record) => trackingOf(record)?.target !== undefined,
  };
}
