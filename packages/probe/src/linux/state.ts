import { readPids, readText } from "./files.js";
import { hasExited, parseStat, type Stat } from "./stat.js";

const readStat = (folder: string) => parseStat(readText(`${folder}/stat`).value ?? "");

/** The folder and stat of each thread of a process that can still be read. */
export function readThreads(processFolder: string): { folder: string; stat: Stat }[] {
  return (readPids(`${processFolder}/task`).value ?? []).flatMap((id) => {
    const folder = `${processFolder}/task/${id}`;
    const stat = readStat(folder);
    return stat ? [{ folder, stat }] : [];
  });
}

export function readState(procRoot: string, stat: Stat): { zombie: boolean; paused: boolean } {
  const folder = `${procRoot}/${stat.pid}`;
  if (!hasExited(stat)) return { zombie: false, paused: isPaused(procRoot, folder, stat) };
  if (stat.threads <= 1) return { zombie: true, paused: false };
  // The main thread has exited, but the process lasts as long as any thread does.
  const threads = readThreads(folder);
  const running = threads.find((thread) => !hasExited(thread.stat));
  if (running) return { zombie: false, paused: isPaused(procRoot, running.folder, running.stat) };
  return { zombie: threads.length === stat.threads, paused: false };
}

/**
 * State t is both a debugger's breakpoint and the instant for which strace holds each system call.
 * It counts as paused only if the tracer is asleep and the process has not run between two reads.
 */
function isPaused(procRoot: string, folder: string, { state }: Stat): boolean {
  if (state !== "t") return state === "T";
  const before = readTrace(folder);
  if (!before) return false;
  const tracer = readStat(`${procRoot}/${before.tracer}`)?.state;
  if (tracer === "R" || tracer === "D") return false;
  const after = readTrace(folder);
  return after !== undefined && after.switches === before.switches;
}

function readTrace(folder: string) {
  const status = readText(`${folder}/status`).value ?? "";
  if (!/^State:\tt/m.test(status)) return undefined;
  return {
    tracer: /^TracerPid:\t(\d+)/m.exec(status)?.[1],
    switches: /^voluntary_ctxt_switches:\t(\d+)/m.exec(status)?.[1],
  };
}
