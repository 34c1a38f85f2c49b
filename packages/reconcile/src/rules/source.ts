import { exitText } from "@lifesign/format";
import type { Evidence } from "../evidence.js";
import { cannotTell, endedUnseen, type Finding, type Rule } from "./rule.js";

/** How long work that has never been seen may take to appear. */
export const START_UP_GRACE_MS = 90_000;

type Exit = { exitCode: number | null; signal?: string | null; endedAt?: number | null };

const wasAskedToStop = ({ stop, source }: Evidence) => stop === "confirmed" || source?.stopRequested === true;
const memoryNote = ({ source }: Evidence) => (source?.oomKilled ? "; one of its processes ran out of memory" : "");

function result(lead: string, { exitCode, signal = null, endedAt = null }: Exit, evidence: Evidence): Finding {
  const stopped = wasAskedToStop(evidence);
  const outcome = stopped ? "stopped" : signal ? "killed" : exitCode === 0 ? "succeeded" : "failed";
  const how = exitText({ code: exitCode, signal });
  const reason = `${lead} that it ${how}${stopped ? ", after a request to stop" : ""}${memoryNote(evidence)}.`;
  return { state: "ended", outcome, exitCode, signal, endedAt, reason };
}

const exitFooter: Rule = {
  name: "exit-footer",
  apply: (_record, evidence) => evidence.footer && result("The footer of its log says", evidence.footer, evidence),
};

const sourceSawExit: Rule = {
  name: "source-saw-exit",
  apply(_record, evidence) {
    const { source } = evidence;
    if (source?.verdict !== "exited" || (source.exitCode === null && !source.signal)) return undefined;
    return result("Its source reports", source, evidence);
  },
};

const statusFinished: Rule = {
  name: "status-finished",
  apply(_record, evidence) {
    const { source } = evidence;
    if (!source?.status) return undefined;
    const { status } = source;
    const gone = source.verdict === "absent" || source.verdict === "exited";
    if (status.exitCode !== null && (gone || !status.provisional)) {
      return result(`Its status record is "${status.word}", and says`, status, evidence);
    }
    // Tools write "finished" without a code when a probe of theirs fails, so that alone ends nothing.
    if (!status.orderly || !gone) return undefined;
    return endedUnseen("closed", `Its tool recorded an orderly end (${status.word}), without a code.`, status.endedAt);
  },
};

const sourcePresent: Rule = {
  name: "source-present",
  apply(_record, evidence) {
    const { source } = evidence;
    if (source?.verdict !== "present") return undefined;
    const doubt = source.status ? `, although its status record is "${source.status.word}"` : "";
    const reason = `Its source reports that ${source.detail}${doubt}${memoryNote(evidence)}.`;
    return { state: source.state ?? "running", reason };
  },
};

const sourceUnanswered: Rule = {
  name: "source-unanswered",
  apply: (_record, { source }) => (source?.verdict === "unknown" ? cannotTell(source.detail) : undefined),
};

const startUpGrace: Rule = {
  name: "start-up-grace",
  apply(_record, { source, now }) {
    if (source?.verdict !== "absent" || source.awaitedSince === undefined || source.status) return undefined;
    if (now - source.awaitedSince >= START_UP_GRACE_MS) return undefined;
    const limit = `${START_UP_GRACE_MS / 1000} s`;
    return {
      state: "starting",
      reason: `It has not been seen yet, and gets ${limit} to appear: ${source.detail}.`,
    };
  },
};

const sourceGone: Rule = {
  name: "source-gone",
  apply(_record, evidence) {
    const { source, stop, now } = evidence;
    if (!source) return undefined;
    const { detail } = source;
    const endedAt = source.verdict === "exited" ? (source.endedAt ?? null) : null;
    if (wasAskedToStop(evidence)) {
      return endedUnseen("stopped", `It was stopped on request: ${detail}.`, stop === "confirmed" ? now : endedAt);
    }
    const neverSeen = source.verdict === "absent" && source.awaitedSince !== undefined;
    const lead = neverSeen ? "It was never seen running, and left no result" : "Nobody saw how it ended";
    return endedUnseen("lost", `${lead}: ${detail}${memoryNote(evidence)}.`, endedAt);
  },
};

export const SOURCE_RULES: readonly Rule[] = [
  exitFooter,
  sourceSawExit,
  statusFinished,
  sourcePresent,
  sourceUnanswered,
  startUpGrace,
  sourceGone,
];
