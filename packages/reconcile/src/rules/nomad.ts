import type { NomadEvidence } from "../evidence.js";
import { cannotTell, endedUnseen, type Finding, type Result, type Rule } from "./rule.js";
import { START_UP_GRACE_MS } from "./source.js";

const rule = (name: string, apply: (nomad: NomadEvidence, now: number) => Finding | undefined): Rule => ({
  name,
  apply: (_record, { nomad, now }) => nomad && apply(nomad, now),
});

const on = ({ node }: NomadEvidence) => (node ? ` on ${node}` : "");

type Ended = Extract<NomadEvidence, { verdict: "ended" }>;

function judge(nomad: Ended, { code, signal }: NonNullable<Ended["exit"]>): Pick<Result, "outcome" | "reason"> {
  const { stop, timeout, oomKilled, detail } = nomad;
  const how = `${signal ? `was ended by ${signal}` : `exited with code ${code}`}${on(nomad)}`;
  const outcome = signal ? "killed" : code === 0 ? "succeeded" : "failed";
  if (stop === "request") return { outcome: "stopped", reason: `It was stopped on request, and the command ${how}` };
  if (timeout === "reached")
    return { outcome: "timed-out", reason: `It was stopped at its timeout, and the command ${how}` };
  // A command that shuts down in good order exits with 0, which does not say that its work was done.
  if (stop === "nomad") {
    const reason = `Nomad stopped it (${detail}), and the command ${how}`;
    return code === 0 ? { outcome: "killed", reason: `${reason}, so it was cut short` } : { outcome, reason };
  }
  if (nomad.signalSent) return { outcome: "stopped", reason: `It ${how}, which Nomad had been asked to send` };
  if (timeout === "unproven") {
    const reason = `It ${how}, perhaps at its timeout: the note that would tell cannot be read there`;
    return { outcome: code === 0 ? "lost" : outcome, reason };
  }
  return { outcome, reason: `It ${how}${signal && !oomKilled ? ", and lifesign did not send that" : ""}` };
}

const nomadSawExit = rule("nomad-saw-exit", (nomad) => {
  if (nomad.verdict !== "ended" || !nomad.exit) return undefined;
  const { exit, endedAt, oomKilled } = nomad;
  const { outcome, reason } = judge(nomad, exit);
  const sentence = `${reason}${oomKilled ? "; it ran out of memory" : ""}.`;
  if (outcome === "lost") return endedUnseen(outcome, sentence, endedAt);
  return { state: "ended", outcome, exitCode: exit.code, signal: exit.signal, endedAt, reason: sentence };
});

const nomadEndedWithoutExit = rule("nomad-ended-without-exit", (nomad) => {
  if (nomad.verdict !== "ended") return undefined;
  const { ran, stop, endedAt, detail } = nomad;
  if (ran) return endedUnseen("lost", `Nomad has given it up${on(nomad)} without seeing it exit: ${detail}.`);
  return stop === "request"
    ? endedUnseen("stopped", "It was stopped on request before it started.", endedAt)
    : endedUnseen("not-started", `It was not started${on(nomad)}: ${detail}.`, endedAt);
});

const nomadPresent = rule("nomad-present", (nomad) =>
  nomad.verdict === "present" ? { state: nomad.state, reason: `${nomad.detail}.` } : undefined,
);

const nomadUnanswered = rule("nomad-unanswered", (nomad) =>
  nomad.verdict === "unknown" ? cannotTell(nomad.detail) : undefined,
);

const nomadAwaited = rule("nomad-awaited", ({ awaitedSince }, now) =>
  awaitedSince !== undefined && now - awaitedSince < START_UP_GRACE_MS
    ? { state: "starting", reason: `Nomad does not have it yet, and it gets ${START_UP_GRACE_MS / 1000} s to arrive.` }
    : undefined,
);

const nomadCollected = rule("nomad-collected", (nomad) => {
  if (nomad.awaitedSince !== undefined)
    return endedUnseen(
      "lost",
      "Nomad has no such job: either it never arrived, or it was collected before it was seen.",
    );
  const runs = (nomad.verdict === "absent" && nomad.runs) || 1;
  const what = runs > 1 ? `${runs} of its runs before their results were` : "it before its result was";
  return endedUnseen("lost", `Nomad collected ${what} seen.`);
});

export const NOMAD_RULES: readonly Rule[] = [
  nomadSawExit,
  nomadEndedWithoutExit,
  nomadPresent,
  nomadUnanswered,
  nomadAwaited,
  nomadCollected,
];
