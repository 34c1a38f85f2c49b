import type { UsageLines } from "./line-format.js";
import type { UsageStore } from "./types.js";

/** Loads the reader on demand, because a hook needs none of it. */
export function usageInLines(format: UsageLines): UsageStore {
  return {
    files: format.files,
    async *read(path, position) {
      yield* (await import("./read-lines.js")).readLines(format, path, position);
    },
  };
}
