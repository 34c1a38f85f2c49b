import { problemWith } from "@lifesign/internal/job-options/check";
import { JOB_OPTIONS } from "@lifesign/internal/job-options/table";
import { expander, expandPorts, type Lookup } from "./expand.js";
import type { ServiceEntry } from "./schema.js";

/** What references give for an automatic port that has not been chosen yet. */
export const UNCHOSEN_PORT = 0;

/** A service's readiness keys with their references filled in. Those in `readyCmd` are its shell's, apart from ports. */
export function expandReadiness(entry: ServiceEntry, lookup: Lookup, refuse: (key: string, problem: string) => Error) {
  const fill = (key: string, text: string) => expander(lookup, (problem) => refuse(key, problem))(text);
  function checked<Value>(key: string, option: "ready.port" | "ready.http" | "ready.log", value: Value): Value {
    const problem = value !== UNCHOSEN_PORT && problemWith(JOB_OPTIONS[option], value);
    if (problem) throw refuse(key, `${problem}, once its variables are filled in`);
    return value;
  }
  const { readyPort: port, readyHttp: http, readyLog: log, readyCmd: cmd } = entry;
  return {
    readyPort:
      typeof port === "string"
        ? checked("readyPort", "ready.port", Number(fill("readyPort", port) || Number.NaN))
        : port,
    readyHttp: http && checked("readyHttp", "ready.http", fill("readyHttp", http)),
    readyLog: log && checked("readyLog", "ready.log", fill("readyLog", log)),
    readyCmd: cmd && expandPorts(cmd, lookup, (problem) => refuse("readyCmd", problem)),
  };
}
