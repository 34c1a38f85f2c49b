import { readStopRequest } from "../files/request.js";
import type { Keeping } from "./keep.js";

/** Listens from the first moment, and passes each signal on once there is a job to stop. */
export function listenForSignals(folder: string): (keeping: Keeping) => Keeping {
  let begin: (keeping: Keeping) => void;
  const begun = new Promise<Keeping>((resolve) => {
    begin = resolve;
  });
  process.on("SIGUSR2", () => begun.then((keeping) => keeping.stop("request", readStopRequest(folder))));
  for (const signal of ["SIGTERM", "SIGINT"]) process.on(signal, () => begun.then((job) => job.stop("keeper-signal")));
  // Left to Node, SIGHUP would end the keeper and SIGUSR1 would open a debugger port.
  for (const signal of ["SIGHUP", "SIGUSR1"]) process.on(signal, () => undefined);
  return (keeping) => {
    begin(keeping);
    return keeping;
  };
}
