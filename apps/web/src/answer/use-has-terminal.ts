import { ApiError, type Session } from "@lifesign/client";
import { useEffect, useState } from "preact/hooks";
import { useDaemon } from "../live/daemon.js";

/** Whether lifesign can reach the terminal of a live session. Undefined while the daemon is being asked. */
export function useHasTerminal({ id, kind, state, input, pane }: Session): boolean | undefined {
  const { client } = useDaemon();
  const [found, setFound] = useState<boolean>();
  const isLive = state !== "ended" && state !== "queued";
  const known = input === "terminal" || pane !== null;
  // An agent that was started from the shell of a terminal job has no field that says so.
  const mustAsk = isLive && !known && kind === "agent";

  useEffect(() => {
    if (!mustAsk) return;
    client.screen(id).then(
      () => setFound(true),
      (error: unknown) => {
        if (!(error instanceof ApiError)) throw error;
        setFound(error.code !== "NO_TERMINAL");
      },
    );
  }, [client, id, mustAsk]);

  return mustAsk ? found : isLive && known;
}
