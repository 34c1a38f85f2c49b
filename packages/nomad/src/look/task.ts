import { type Allocation, type TaskEvent, type TaskState, timeOf } from "../api/schemas.js";
import { TASK } from "../job/job.js";
import { clause, type Place, type Sighting } from "./sighting.js";

/** Signal names, in the order of their numbers on Linux, from 1. */
const SIGNALS =
  "HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT CHLD CONT STOP TSTP TTIN TTOU URG XCPU XFSZ VTALRM PROF WINCH IO PWR SYS";

const taskOf = ({ TaskStates }: Allocation): TaskState | undefined => TaskStates?.[TASK];
const msOf = (event: TaskEvent | undefined) => event && Math.round(event.Time / 1e6);
const started = ({ Type }: TaskEvent) => Type === "Started";

export function placeOf(allocation: Allocation): Place {
  const task = taskOf(allocation);
  const startedAt = msOf(task?.Events?.find(started)) ?? timeOf(task?.StartedAt);
  return { node: allocation.NodeName, allocationId: allocation.ID, startedAt };
}

export const timesStarted = (allocation: Allocation) => taskOf(allocation)?.Events?.filter(started).length ?? 0;

/** A time before the command began. Null if Nomad, which keeps only a task's last ten events, has dropped it. */
export const receivedAt = (allocation: Allocation) =>
  msOf(taskOf(allocation)?.Events?.find(({ Type }) => Type === "Received")) ?? null;

/** A command that dies of a signal this long after Nomad sent it had survived that one, and got another from elsewhere. */
const SIGNAL_TAKES_EFFECT_NS = 600e9;

function wasSent(signal: string | null | undefined, before: TaskEvent[], end: TaskEvent | undefined): boolean {
  const isRecent = ({ Time }: TaskEvent) => (end?.Time ?? 0) - Time < SIGNAL_TAKES_EFFECT_NS;
  return before.some((event) => event.Type === "Signaling" && event.Details?.signal === signal && isRecent(event));
}

/** The launcher runs the command once, so what follows a second start is not about the command. */
function firstRun(events: TaskEvent[]): TaskEvent[] {
  const [, second] = events.filter(started);
  return second ? events.slice(0, events.indexOf(second)) : events;
}

/** When Nomad could not wait for the process it still gives a code, 0 or -1, and with it a message. */
function exitOf({ Details }: TaskEvent) {
  const { exit_code: code = "", signal = "0", exit_message: message, oom_killed: oom } = Details ?? {};
  if (!/^\d+$/.test(code) || !/^\d+$/.test(signal)) return null;
  if (signal !== "0") return { code: null, signal: `SIG${SIGNALS.split(" ")[Number(signal) - 1] ?? signal}` };
  return message && !(oom === "true" && code !== "0") ? null : { code: Number(code), signal: null };
}

function ending(allocation: Allocation, place: Place, stopAsked: boolean): Sighting {
  const task = taskOf(allocation);
  const events = firstRun(task?.Events ?? []);
  const end = events.find(({ Type }) => Type === "Terminated");
  const before = end ? events.slice(0, events.indexOf(end)) : events;
  const killing = before.find(({ Type }) => Type === "Killing" || Type === "Restart Signaled");
  const fault = events.findLast(({ Type, Details }) => /Fail/.test(Type) || Details?.driver_error);
  const exit = end ? exitOf(end) : null;
  const ran = place.startedAt !== null || end !== undefined;
  // An allocation that failed by itself stays failed when its job is stopped afterwards.
  const halted = killing?.Type === "Killing" || (!ran && allocation.ClientStatus !== "failed");
  const moved = ran && /migrat|preempt/i.test(allocation.DesiredDescription ?? "");
  const stop = halted && stopAsked && !fault && !moved ? "request" : killing ? "nomad" : null;
  const why = killing?.Type === "Killing" ? allocation.DesiredDescription : undefined;
  const said = (exit ? undefined : end?.Details?.exit_message) || fault?.DisplayMessage || why;
  return {
    ...place,
    verdict: "ended",
    ran,
    exit,
    endedAt: exit ? (msOf(end) ?? null) : ran ? null : timeOf(task?.FinishedAt),
    stop,
    ...(exit?.signal && wasSent(exit.signal, before, end) && { signalSent: true }),
    oomKilled: end?.Details?.oom_killed === "true",
    detail: clause(said || killing?.DisplayMessage || "its node recorded no exit"),
  };
}

/** What an allocation shows. `stopAsked` is whether its job was stopped or purged. */
export function sightingOfTask(allocation: Allocation, stopAsked: boolean): Sighting {
  const place = placeOf(allocation);
  const { ClientStatus: status, DesiredStatus: desired, NodeName: node } = allocation;
  const task = taskOf(allocation);
  if (task?.State === "dead" || status === "complete" || status === "failed")
    return ending(allocation, place, stopAsked);
  // "lost" is the server's guess about a node that it cannot reach, where the process may well be running.
  if (status !== "pending" && status !== "running")
    return { ...place, verdict: "unknown", detail: `Nomad has lost contact with its node ${node}` };
  const signalled = task?.Events?.some(({ Type }) => Type === "Killing");
  const present = { ...place, verdict: "present" } as const;
  if (desired !== "run" || stopAsked)
    return { ...present, state: "stopping", signalled, detail: `Nomad is stopping it on ${node}` };
  return place.startedAt === null
    ? { ...present, state: "starting", detail: `Nomad has placed it on ${node}, which has yet to start it` }
    : { ...present, state: "running", detail: `Nomad reports that it runs on ${node}` };
}
