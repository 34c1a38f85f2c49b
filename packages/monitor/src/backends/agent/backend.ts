import { isDeepStrictEqual } from "node:util";
import { checkoutOf, keepsPrompts } from "@lifesign/settings";
import type { SessionRecord } from "@lifesign/store";
import { agentEvidence } from "../../core/agent-evidence.js";
import type { Backend } from "../../core/backend.js";
import { detail, detailIfReadable } from "../../core/details.js";
import { refuseIf } from "../../core/errors.js";
import type { BackendEvidence } from "../../core/evidence.js";
import { explainActivity, explainFolder, explainProcess, explainStopRequest } from "../../core/explain.js";
import { processTreeOf, stopProcessOf, stopsUnderWay, whyNoRestart } from "../../core/outside-process.js";
import type { AssessParts, Parts } from "../../core/parts.js";
import { checkEach } from "../../core/processes.js";
import { nextPoll } from "../../core/wait.js";
import { learnDescendants } from "./descendants.js";
import { discoverAgents } from "./discover.js";
import { leftoversOf, stopLeftovers } from "./leftovers.js";
import { isMultiplexer } from "./multiplexers.js";
import { openConversation } from "./open-conversation.js";
import { drainSpool, type Undrained } from "./spool.js";
import { agentTerminal } from "./terminal.js";
import { withReports } from "./unstored-reports.js";

/** A signal to a shared server would reach every other conversation in it. */
function whyNoSignal(record: SessionRecord): string | undefined {
  if (!detail(record, "agent")?.detached) return undefined;
  return `Session ${record.id} runs in a server that other sessions share, so no signal was sent. End it from the agent: \`lifesign resume ${record.id}\` opens it if it has no terminal.`;
}

/** Stores the title and the branch when they change, so that the session still has them once it has ended. */
async function rememberNames({ home }: Parts<"home">, record: SessionRecord, evidence: BackendEvidence): Promise<void> {
  const { title } = evidence;
  const checkout = record.cwd ? checkoutOf(record.cwd) : null;
  const details = { ...evidence.learnt?.details };
  if (checkout && !isDeepStrictEqual(checkout, record.details.checkout)) details.checkout = { ...checkout };
  // A title is often made from the first prompt.
  if (title && title !== detailIfReadable(record, "title") && (await keepsPrompts(home))) details.title = title;
  evidence.checkout = checkout;
  if (Object.keys(details).length > 0) evidence.learnt = { details };
}

/** A coding agent, or another tool that reports on itself, which lifesign did not start. */
export function agentBackend(
  parts: AssessParts & Parts<"home" | "env" | "supervisor" | "readOnly" | "findAgents" | "until">,
): Backend {
  let undrained: Undrained | undefined;
  return {
    owns: ({ kind }) => kind === "agent",
    catchUp() {
      undrained = drainSpool(parts);
      return undrained?.warning;
    },
    withUnstored: (records) => records.map((record) => (undrained ? withReports(record, undrained.reports) : record)),
    discover: () => discoverAgents(parts),
    async gather(records) {
      const identities = records.map(({ process }) => process);
      const processes = checkEach(parts.probe, identities);
      const stops = stopsUnderWay(parts, records);
      const gatherOne = async (record: SessionRecord, index: number) => {
        const evidence = agentEvidence(parts.probe, record, processes[index]);
        await rememberNames(parts, record, evidence);
        if (processes[index]?.verdict === "alive") learnDescendants(parts, record, evidence);
        return Object.assign(evidence, { process: processes[index], stop: stops[index] });
      };
      return Promise.all(records.map(gatherOne));
    },
    explain: (record, evidence) => [
      ...(record.ending ? [] : [...explainProcess(record, evidence.process), ...explainStopRequest(record)]),
      ...explainActivity(evidence),
      ...explainFolder(record),
    ],
    refusal: (record, action) => (action === "restart" ? whyNoRestart(record) : whyNoSignal(record)),
    async stop(record, options) {
      if (record.ending) return stopLeftovers(parts, record, options);
      refuseIf(record.process ? whyNoSignal(record) : undefined);
      const answer = await stopProcessOf(parts, record, { ...options, spare: isMultiplexer });
      // What it started and lost hold of is no longer in its tree.
      return answer.result.verdict === "stopped"
        ? { ...answer, ...(await stopLeftovers(parts, record, options)) }
        : answer;
    },
    leftovers: (record) => leftoversOf(parts, record),
    processes: (record) => processTreeOf(parts, record),
    log: (record) => openConversation(parts, record),
    terminal: agentTerminal(parts),
    waitForChange: (_record, _evidence, signal) => nextPoll(signal),
  };
}
