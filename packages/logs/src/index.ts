export { DEFAULT_CAP_BYTES, LARGEST_CAP_BYTES, SMALLEST_CAP_BYTES } from "./disk/format.js";
export {
  createLogWriter,
  type LogWriter,
  type LogWriterOptions,
  type ResumedLogWriter,
  resumeLogWriter,
} from "./disk/writer.js";
export { LogError, type LogErrorCode } from "./errors.js";
export { type Log, openLog, openPlainLog } from "./log.js";
export { createLineFilter } from "./read/line-filter.js";
export { createLineDecoder, type LineDecoder, type TextLine } from "./text/decoder.js";
export type { Chunk, Gap, Line, LineOptions, LogStats, ReadOptions, Stream } from "./types.js";
