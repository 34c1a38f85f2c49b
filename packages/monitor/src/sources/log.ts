import { type Log, openPlainLog } from "@lifesign/logs";
import type { SessionRecord } from "@lifesign/store";
import type { Context } from "../context.js";
import { followedLog } from "../followed-log.js";
import { wait } from "../operations/wait.js";

/** A tracked session's log file. Nothing in such a file says that it is closed, so following it watches the session. */
export function fileLogOf(context: Context, record: SessionRecord, path: string): Log {
  return followedLog(context, openPlainLog(path), ({ follow }, signal) =>
    follow && !record.ending ? wait(context, record.id, { signal }) : undefined,
  );
}
