import type { Readable } from "node:stream";
import { finished } from "node:stream/promises";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import type { LogWriter, Stream } from "@lifesign/logs";

/** How long to wait for the end of a pipe once the tree is gone. Only a process outside the tree can hold it open. */
const DRAIN_MS = 250;

export type Output = Partial<Record<Stream, Readable | null>>;

/** Copies output into the log. The function that it returns takes what is left, and says if a pipe stayed open. */
export function captureOutput(output: Output, log: LogWriter): () => Promise<{ heldOpen: boolean }> {
  const captures = (["stdout", "stderr"] as const).flatMap((stream) => {
    const source = output[stream];
    if (!source) return [];
    // An app that adopts a child may have set an encoding on its streams.
    const copy = (data: Buffer | string) =>
      log.write(stream, typeof data === "string" ? Buffer.from(data, source.readableEncoding ?? "utf8") : data);
    source.on("data", copy);
    return { ended: finished(source, { writable: false }), detach: () => source.off("data", copy) };
  });
  const ended = Promise.allSettled(captures.map(({ ended }) => ended)).then(() => ({ heldOpen: false }));

  return async () => {
    const gaveUp = async () => {
      await sleep(DRAIN_MS, undefined, { ref: false });
      await nextTurn(); // On a starved machine the timer can fire before the pipes have been read once.
      return { heldOpen: true };
    };
    const result = await Promise.race([ended, gaveUp()]);
    for (const { detach } of captures) detach();
    return result;
  };
}
