/** The fields of /proc/PID/stat that the probe uses. */
export interface Stat {
  pid: number;
  name: string;
  state: string;
  parentPid: number;
  groupId: number;
  sessionId: number;
  /** The device number of its controlling terminal, or 0. */
  terminal: number;
  /** The foreground process group of that terminal. */
  foregroundGroupId: number;
  threads: number;
  start: string;
  /** True for any thread but the main one. /proc answers for a thread's id, though it does not list it. */
  isThread: boolean;
}

// A name can hold any character, and only numbers follow it, so it runs to the last parenthesis.
// The final newline shows that the line is whole: a torn start time would pass for PID reuse.
const LINE = /^(\d+) \((.*)\) ([A-Za-z]) (-?\d+(?: -?\d+){18,})\n$/s;

/** Undefined for anything but a whole line. */
export function parseStat(text: string): Stat | undefined {
  const [, pid, name, state, numbers] = LINE.exec(text) ?? [];
  if (name === undefined || state === undefined || numbers === undefined) return undefined;
  const fields = numbers.split(" ");
  // Numbered as in proc(5).
  const field = (number: number) => fields[number - 4];
  const start = field(22);
  if (start === undefined) return undefined;
  return {
    pid: Number(pid),
    name,
    state,
    parentPid: Number(field(4)),
    groupId: Number(field(5)),
    sessionId: Number(field(6)),
    terminal: Number(field(7)),
    foregroundGroupId: Number(field(8)),
    threads: Number(field(20)),
    start,
    // Only a main thread has an exit signal.
    isThread: field(38) === "-1",
  };
}

export const hasExited = ({ state }: Stat) => state === "Z" || state === "X" || state === "x";
