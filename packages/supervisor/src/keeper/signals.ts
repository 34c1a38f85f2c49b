import { readStopRequest } from "../files/request.js";
import type { KeeperLoop } from "./loop.js";

/** Installs the keeper's signal handlers at once. Signals are held until the function that it returns gets the loop. */
export function listenForSignals(folder: string): (loop: KeeperLoop) => void {
  let setLoop: (loop: KeeperLoop) => void;
  const started = new Promise<KeeperLoop>((resolve) => {
    setLoop = resolve;
  });
  process.on("SIGUSR2", () => started.then((loop) => loop.stop("request", readStopRequest(folder))));
  for (const signal of ["SIGTERM", "SIGINT"])
    process.on(signal, () => started.then((loop) => loop.stop("keeper-signal")));
  // Left to Node, SIGHUP would end the keeper and SIGUSR1 would open a debugger port.
  for (const signal of ["SIGHUP", "SIGUSR1"]) process.on(signal, () => undefined);
  return (loop) => setLoop(loop);
}
