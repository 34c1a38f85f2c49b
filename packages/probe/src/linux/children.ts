import { readPids, readText } from "./files.js";

/** Each thread lists the children that it started. Undefined if the kernel was built without those files. */
export function readChildPids(procRoot: string, pid: number): number[] | undefined {
  const threads = readPids(`${procRoot}/${pid}/task`).value ?? [];
  const lists = threads.flatMap((thread) => readText(`${procRoot}/${pid}/task/${thread}/children`).value ?? []);
  return lists.length > 0 ? lists.flatMap((list) => list.match(/\d+/g) ?? []).map(Number) : undefined;
}
