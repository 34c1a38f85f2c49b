import type { AgentEvidence } from "../evidence.js";
import type { OpenRequest, Question } from "./status.js";
import { boundedMessage, boundedQuestion } from "./text.js";

/** The waits that the agent and its subagents have reported and not left, oldest first. */
export function openRequests({ status }: AgentEvidence): (OpenRequest & { childId?: string })[] {
  const own = status.reported === "waiting" ? [status.request ?? { at: status.since ?? 0 }] : [];
  const waiting = status.children.filter(({ state }) => state === "waiting");
  const ofChildren = waiting.map(({ id, since, request }) => ({ at: since, ...request, childId: id }));
  return [...own, ...ofChildren].sort((a, b) => a.at - b.at);
}

/**
 * What the agent asks, if it turns out to be waiting. `id` changes with each new request. Of several requests, nothing
 * says which one is on the screen, so all are given.
 */
export function questionAsked(agent: AgentEvidence): Partial<Question> & { id: string } {
  const requests = openRequests(agent);
  const observedAt = agent.observed?.type === "waiting" ? agent.observed.at : undefined;
  const id = [...requests.map(({ at }) => at), observedAt].join();
  const [first, ...others] = requests;
  if (!first || others.length === 0) {
    const question = first?.question ?? agent.question;
    return { ...(question && boundedQuestion(question)), id };
  }
  const texts = requests.map(({ question }) => question?.text ?? "(not known)");
  return { ...boundedQuestion({ kind: "question", text: `${texts.length} requests: ${texts.join(" | ")}` }), id };
}

/** The agent's latest answer, by its hooks or its transcript. Of a turn that failed, that is the error. */
export function lastMessageOf({ status, failure, lastMessage: read }: AgentEvidence): string | null {
  if (failure) return boundedMessage(failure);
  const reported = status.lastMessage;
  return read && read.at > (reported?.at ?? 0) ? boundedMessage(read.text) : (reported?.text ?? null);
}
