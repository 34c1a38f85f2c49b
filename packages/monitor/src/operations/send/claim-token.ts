// A question outlasts its answer in the evidence for a moment, so the record says which token has been used.
import { detailIfReadable } from "../../core/details.js";
import { MonitorError } from "../../core/errors.js";
import type { Parts } from "../../core/parts.js";
import { updateIfWritable, updateSession } from "../../core/update-session.js";

/** The codes with which a terminal or a pane refuses input, as opposed to failing at an unknown point. */
const REFUSALS = ["INVALID_OPTION", "NOT_PERMITTED", "NOT_RUNNING", "NO_INPUT", "INPUT_NOT_TAKEN"];

/** Throws if the token has been used. */
export function claimToken(parts: Parts<"store">, id: string, token: string): void {
  updateSession(parts, id, (record) => {
    if (detailIfReadable(record, "answeredToken") !== token) return { details: { answeredToken: token } };
    const advice = "If it still asks, look at its screen and send without the token.";
    throw new MonitorError(
      "QUESTION_GONE",
      `That question of session ${id} has had an answer, so nothing was sent. ${advice}`,
    );
  });
}

/** Frees a claimed token if this error, from the first part of the input, shows that nothing was typed. */
export function releaseIfRefused(parts: Parts<"store">, id: string, token: string, error: unknown): void {
  if (!(error instanceof Error && "code" in error && REFUSALS.includes(String(error.code)))) return;
  updateIfWritable(parts, id, (record) =>
    detailIfReadable(record, "answeredToken") === token ? { details: { answeredToken: null } } : {},
  );
}
