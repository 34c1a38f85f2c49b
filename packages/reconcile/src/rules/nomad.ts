import type { NomadEvidence } from "../evidence.js";
import { cannotTell, endedUnseen, type Finding, type Rule } from "./rule.js";
import { START_UP_GRACE_MS } from "./source.js";

const rule = (name: string, apply: (nomad: NomadEvidence, now: number) => Finding | undefined): Rule => ({
  name,
  apply: (_record, { nomad, now }) => nomad && apply(nomad, now),
});

const on = ({ node }: NomadEvidence) => (node ? ` on ${node}` : "");

const nomadSawExit = rule("nomad-saw-exit", (nomad) => {
  if (nomad.verdict !== "ended" || !nomad.exit) return undefined;
  const { exit, stop, endedAt, oomKilled, detail } = nomad;
  const how = `${exit.signal ? `was ended by ${exit.signal}` : `exited with code ${exit.code}`}${on(nomad)}`;
  const own = exit.signal ? "killed" : exit.code === 0 ? "succeeded" : "failed";
  const reason = {
    request: `It was stopped on request, and the command ${how}`,
    nomad: `Nomad stopped it (${detail}), and the command ${how}`,
    none: `It ${how}${exit.signal && !oomKilled ? ", and lifesign did not send that" : ""}`,
  }[stop ?? "none"];
  return {
    state: "ended",
    outcome: stop === "request" ? "stopped" : own,
    exitCode: exit.code,
    signal: exit.signal,
    endedAt,
    reason: `${reason}${oomKilled ? "; it ran out of memory" : ""}.`,
  };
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

const nomadCollected = rule("nomad-collected", ({ awaitedSince }) =>
  endedUnseen(
    "lost",
    awaitedSince === undefined
      ? "Nomad collected it before its result was seen."
      : "Nomad has no such job: either it never arrived, or it was collected before it was seen.",
  ),
);

export const NOMAD_RULES: readonly Rule[] = [
  nomadSawExit,
  nomadEndedWithoutExit,
  nomadPresent,
  nomadUnanswered,
  nomadAwaited,
  nomadCollected,
];
