import { unknown } from "../system.js";
import type { Description, ProcessEntry, Unknown } from "../types.js";
import { isDenied, isMissing, type ReadResult, readLink, readText } from "./files.js";
import { hasExited, parseStat } from "./stat.js";
import { readThreads } from "./state.js";

/** USER_HZ is 100 on every architecture that Node runs on. */
const MS_PER_TICK = 10;
/** A program that rewrites its title, as Redis does, fills the rest with NULs, which would read as empty arguments. */
const PADDING = /(?<!\0)\0{4,}$/;

export function describeProcess(procRoot: string, { name, identity }: ProcessEntry): Description {
  const folder = `${procRoot}/${identity.pid}`;
  const command = readFromLiveThread(folder, "cmdline", readText).value;
  const bootTime = /^btime (\d+)$/m.exec(readText(`${procRoot}/stat`).value ?? "")?.[1];
  return {
    name,
    command: command ? splitAtNuls(command.replace(PADDING, "\0")) : null,
    cwd: readFromLiveThread(folder, "cwd", readLink).value ?? null,
    startedAt: bootTime === undefined ? null : Number(bootTime) * 1000 + Number(identity.start) * MS_PER_TICK,
  };
}

export function readEnvironment(procRoot: string, pid: number): string[] | undefined | Unknown {
  const { value, errno } = readFromLiveThread(`${procRoot}/${pid}`, "environ", readText);
  if (errno === undefined) return splitAtNuls(value);
  if (isMissing(errno) || isDenied(errno)) return undefined;
  return unknown("probe-failed", `reading ${procRoot}/${pid}/environ failed with ${errno}`);
}

/** Reads a file of /proc/PID. If the main thread has exited the file is empty, so another thread's is read. */
function readFromLiveThread(
  folder: string,
  file: string,
  read: (path: string) => ReadResult<string>,
): ReadResult<string> {
  const direct = read(`${folder}/${file}`);
  if (direct.value) return direct;
  const main = parseStat(readText(`${folder}/stat`).value ?? "");
  const thread = main && hasExited(main) && readThreads(folder).find(({ stat }) => !hasExited(stat));
  return thread ? read(`${thread.folder}/${file}`) : direct;
}

function splitAtNuls(text: string): string[] {
  return text === "" ? [] : text.replace(/\0$/, "").split("\0");
}
