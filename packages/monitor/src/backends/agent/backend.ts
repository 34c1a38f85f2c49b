import type { SessionRecord } from "@lifesign/store";
import { agentEvidence } from "../../core/agent-evidence.js";
import type { Backend } from "../../core/backend.js";
import { detail } from "../../core/details.js";
import { refuseIf } from "../../core/errors.js";
import { explainActivity, explainFolder, explainProcess, explainStopRequest } from "../../core/explain.js";
import {
  ALREADY_ENDED,
  noLogError,
  processTreeOf,
  stopProcessOf,
  stopsUnderWay,
  whyNoRestart,
} from "../../core/outside-process.js";
import type { Parts } from "../../core/parts.js";
import { checkEach } from "../../core/processes.js";
import { nextPoll } from "../../core/wait.js";
import { drainSpool } from "./spool.js";

/** A signal to a shared server would reach every other conversation in it. */
function whyNoSignal(record: SessionRecord): string | undefined {
  if (!detail(record, "agent")?.detached) return undefined;
  return `Session ${record.id} runs in a server that other sessions share, so no signal was sent. End it from the agent.`;
}

/** A coding agent, or another tool that reports on itself, which lifesign did not start. */
export function agentBackend(parts: Parts<"home" | "probe" | "supervisor" | "store">): Backend {
  return {
    owns: ({ kind }) => kind === "agent",
    catchUp: () => drainSpool(parts),
    gather(records) {
      const identities = records.map(({ process }) => process);
      const processes = checkEach(parts.probe, identities);
      const stops = stopsUnderWay(parts, records);
      return records.map((record, index) =>
        Object.assign(agentEvidence(record, processes[index]), { process: processes[index], stop: stops[index] }),
      );
    },
    explain: (record, evidence) => [
      ...(record.ending ? [] : [...explainProcess(record, evidence.process), ...explainStopRequest(record)]),
      ...explainActivity(evidence),
      ...explainFolder(record),
    ],
    refusal: (record, action) => (action === "restart" ? whyNoRestart(record) : whyNoSignal(record)),
    async stop(record, options) {
      if (record.ending) return ALREADY_ENDED;
      refuseIf(record.process ? whyNoSignal(record) : undefined);
      return stopProcessOf(parts, record, options);
    },
    processes: (record) => processTreeOf(parts, record),
    log(record) {
      throw noLogError(record);
    },
    waitForChange: (_record, _evidence, signal) => nextPoll(signal),
  };
}
