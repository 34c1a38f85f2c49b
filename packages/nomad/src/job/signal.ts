import type { Api, Call } from "../api/api.js";
import { invalid } from "../errors.js";
import { TASK } from "./job.js";

/** Nomad's driver sends SIGINT in place of a signal whose name it does not know. It knows these. */
const KNOWN = "HUP INT QUIT ABRT KILL USR1 USR2 ALRM TERM CONT STOP TSTP TTIN TTOU WINCH".split(" ");

/** Has a node send a signal, such as "SIGHUP", to the main process of an allocation's task. */
export async function signalAllocation(api: Api, allocationId: string, name: string, call: Call): Promise<void> {
  if (!KNOWN.some((known) => name === `SIG${known}`))
    throw invalid(`a job on Nomad cannot be sent ${name}`, `It can be sent ${KNOWN.join(", ")}.`);
  const path = `/v1/client/allocation/${encodeURIComponent(allocationId)}/signal`;
  await api.bytes(path, { ...call, method: "PUT", body: { Task: TASK, Signal: name } });
}
