import { setMaxListeners } from "node:events";
import { isDeepStrictEqual } from "node:util";
import { ChannelWorker, type DeliveryOptions } from "./channel-worker.js";
import { NotifyError } from "./errors.js";
import { createPrivately, setAside, withOutboxErrors } from "./outbox/database.js";
import { type ChannelStatus, type Delivery, Outbox } from "./outbox/outbox.js";
import { acceptChannel } from "./send.js";
import type { ChannelSettings } from "./settings.js";

export interface NotifierOptions extends DeliveryOptions {
  /** Closes the notifier when it aborts. */
  signal?: AbortSignal;
  /** The clock, in epoch milliseconds. */
  now?: () => number;
}

/** Delivers from an outbox, at least once. Keep one open per outbox: two would each deliver everything. */
export interface Notifier {
  /** Replaces the channels, which are held in memory only. One whose settings changed is tried again at once. */
  setChannels(channels: Record<string, ChannelSettings>): void;
  /**
   * Queues the deliveries and saves the position in one transaction, then starts to deliver. An id that its channel
   * has had before is skipped. The position is any text: how far you have read in your own source of events.
   */
  enqueue(deliveries: Delivery[], position?: string): void;
  position(): string | undefined;
  status(): ChannelStatus[];
  /** Resolves when no attempt is under way. Notifications may still be waiting for a retry. */
  idle(): Promise<void>;
  /** Abandons attempts under way. What is queued is delivered by the next notifier on this outbox. */
  close(): Promise<void>;
}

/** A damaged outbox is replaced, because it would otherwise stop every later notification too. */
function openOutbox(path: string, { now = Date.now, onProblem }: NotifierOptions): Outbox {
  const open = () => {
    withOutboxErrors(path, () => createPrivately(path));
    return new Outbox(path, now);
  };
  try {
    return open();
  } catch (error) {
    if (!(error instanceof NotifyError && error.code === "OUTBOX_DAMAGED")) throw error;
    const kept = withOutboxErrors(path, () => setAside(path));
    onProblem?.(`${error.message} It is kept as ${kept}, and what it held will not be delivered.`);
    return open();
  }
}

/** Opens or creates the outbox in this SQLite file. */
export function openNotifier(path: string, options: NotifierOptions = {}): Notifier {
  options.signal?.throwIfAborted();
  const outbox = openOutbox(path, options);
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  const workers = new Map<string, ChannelWorker>();
  const idle = async () => void (await Promise.all([...workers.values()].map(({ running }) => running)));
  const close = async () => {
    options.signal?.removeEventListener("abort", close);
    closing.abort();
    await idle();
    outbox.close();
  };
  options.signal?.addEventListener("abort", close);

  return {
    setChannels(channels) {
      const accepted = new Map(Object.entries(channels).map(([name, settings]) => [name, acceptChannel(settings)]));
      for (const [name, worker] of workers) if (!accepted.has(name)) worker.settings = undefined;
      for (const [name, settings] of accepted) {
        const known = workers.get(name);
        if (isDeepStrictEqual(known?.settings, settings)) continue;
        if (known) outbox.resume(name);
        const worker = known ?? new ChannelWorker(name, outbox, { ...options, signal: closing.signal });
        workers.set(name, worker);
        worker.settings = settings;
        worker.wake();
      }
    },
    enqueue(deliveries, position) {
      outbox.expire();
      outbox.enqueue(deliveries, position);
      for (const { channel } of deliveries) workers.get(channel)?.wake();
    },
    position: () => outbox.position(),
    status: () => outbox.status(),
    idle,
    close,
  };
}
