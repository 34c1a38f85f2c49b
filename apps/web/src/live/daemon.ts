import { ApiError, type Client, createClient } from "@lifesign/client";
import { createContext } from "preact";
import { useContext } from "preact/hooks";

const CHANNEL = "lifesign.changes";

/** The page's connection to the daemon: a client, and a signal that data should be loaded again. */
export class Daemon {
  readonly client: Client;
  readonly #listeners = new Set<() => void>();

  constructor(token: string) {
    this.client = createClient({ url: location.origin, token });
  }

  onChange(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  changed(): void {
    for (const listener of this.#listeners) listener();
  }

  /** A browser allows six connections to a host. So one tab follows the events, and tells the others. */
  async watch(signal: AbortSignal): Promise<void> {
    const tabs = new BroadcastChannel(CHANNEL);
    tabs.onmessage = () => this.changed();
    signal.addEventListener("abort", () => tabs.close());
    const tell = () => {
      this.changed();
      tabs.postMessage("changed");
    };
    try {
      await navigator.locks.request(CHANNEL, { signal }, async () => {
        for await (const _ of this.client.events({}, { signal, onConnection: tell })) tell();
      });
    } catch (error) {
      // Polling goes on without events. It gets the same error, and shows it.
      if (!signal.aborted && !(error instanceof ApiError)) throw error;
    }
  }
}

export const DaemonContext = createContext<Daemon | undefined>(undefined);

export function useDaemon(): Daemon {
  const daemon = useContext(DaemonContext);
  if (!daemon) throw new Error("useDaemon needs a DaemonContext above it.");
  return daemon;
}
