import type { Connection, Session, TerminalSize } from "@lifesign/client";
import { useCallback, useState } from "preact/hooks";
import { useDaemon } from "../live/daemon.js";
import { keepTrying } from "../live/keep-trying.js";
import { useWhileVisible } from "../live/use-while-visible.js";
import type { Emulator } from "./emulator.js";
import { pollScreen } from "./poll-screen.js";

export interface ScreenState {
  phase: "loading" | "live" | "dropped" | "closed";
  size?: TerminalSize;
  /** Why the screen cannot be read. It is tried again. */
  problem?: string;
}

/** Keeps an emulator showing a session's screen. */
export function useScreen({ id, input }: Session, emulator: Emulator | undefined): ScreenState {
  const { client } = useDaemon();
  const [state, setState] = useState<ScreenState>({ phase: "loading" });

  const watch = useCallback(
    (signal: AbortSignal) => {
      if (!emulator) return;
      const drop = (problem?: string) => setState(({ size }) => ({ phase: "dropped", size, problem }));
      const onConnection = ({ state }: Connection) => state === "dropped" && drop();
      const show = async () => {
        const events =
          input === "terminal" ? client.followScreen(id, { signal, onConnection }) : pollScreen(client, id, signal);
        for await (const event of events) {
          await emulator.show(event);
          if (event.type === "paint") setState({ phase: "live", size: event.size });
        }
        if (!signal.aborted) setState(({ size }) => ({ phase: "closed", size }));
      };
      return keepTrying(show, signal, ({ message }) => drop(message));
    },
    [client, id, input, emulator],
  );
  useWhileVisible(watch);
  return state;
}
