import { formatDuration } from "@lifesign/format";
import { CHANNELS } from "./channels/list.js";
import type { Failure } from "./errors.js";
import type { Notification } from "./notification.js";
import { type Entry, MAX_AGE_MS, type Outbox } from "./outbox/outbox.js";
import { type SendOptions, send } from "./send.js";
import type { ChannelSettings } from "./settings.js";
import type { ChatMove } from "./transport/program.js";

const MAX_BACKOFF_MS = 300_000;
/** Timers stand still while the machine sleeps, so a long pause is checked against the clock this often. */
const MAX_SLEEP_MS = 30_000;
const AFTER_ERROR_MS = 5000;
/** A program may have had its effect before it failed, so it is not run again for a whole day. */
const PROGRAM_ATTEMPTS = 3;

export interface DeliveryOptions extends SendOptions {
  /** Asked before each attempt. If it answers false, the notification is dropped unsent. */
  isCurrent?(notification: Notification): boolean | Promise<boolean>;
  /** Gets a line for a log whenever something fails. No line holds a URL or a token. */
  onProblem?(message: string): void;
  /** The pause after a first failure, which doubles with each further one, up to 5 minutes. 1000 by default. */
  backoffMs?: number;
}

/** Delivers one channel's notifications, one at a time. Workers do not wait for each other. */
export class ChannelWorker {
  /** Undefined while the channel is not set. Its notifications then stay queued. */
  settings: ChannelSettings | undefined;
  running: Promise<void> | undefined;
  #timer: NodeJS.Timeout | undefined;
  /** Saves the last attempt's result. It is retried until it succeeds, so a full disk causes no repeats. */
  #saveResult: (() => void) | undefined;

  constructor(
    private readonly name: string,
    private readonly outbox: Outbox,
    private readonly options: DeliveryOptions & { signal: AbortSignal },
  ) {
    options.signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  wake(): void {
    if (this.running || this.options.signal.aborted) return;
    clearTimeout(this.#timer);
    this.running = Promise.resolve().then(() => this.#drain());
  }

  #wakeIn(ms: number): void {
    this.#timer = setTimeout(() => this.wake(), Math.min(ms, MAX_SLEEP_MS));
  }

  async #drain(): Promise<void> {
    const { signal, isCurrent, onProblem } = this.options;
    try {
      for (;;) {
        this.#saveResult?.();
        this.#saveResult = undefined;
        if (signal.aborted || !this.settings) return;
        this.outbox.expire();
        const entry = this.outbox.next(this.name);
        if (!entry) return;
        if (entry.waitMs > 0) return this.#wakeIn(entry.waitMs);
        await this.#attempt(entry, this.settings, (await isCurrent?.(entry.notification)) ?? true);
      }
    } catch (error) {
      // Nobody awaits a worker, so whatever went wrong is reported, and the notification stays queued.
      if (signal.aborted) return;
      onProblem?.(`Channel ${this.name} is held up: ${error instanceof Error ? error.message : error}`);
      this.#wakeIn(AFTER_ERROR_MS);
    } finally {
      this.running = undefined;
    }
  }

  async #attempt(entry: Entry, settings: ChannelSettings, current: boolean): Promise<void> {
    if (!current) return this.outbox.withdraw(entry);
    let move: ChatMove | undefined;
    const onChatMoved = (found: ChatMove) => {
      move = found;
      this.options.onChatMoved?.(found);
    };
    const failure = await send(settings, entry.notification, { ...this.options, onChatMoved });
    if (!failure) this.#saveResult = () => this.outbox.delivered(entry, CHANNELS[settings.type].spacingMs ?? 0);
    // A failure under settings that have since changed says nothing about the new ones.
    else if (settings === this.settings) this.#saveResult = () => this.#failed(entry, failure);
    if (move) this.outbox.chatMoved(this.name, move);
  }

  #failed(entry: Entry, { kind, reason, retryAfterMs = 0 }: Failure): void {
    const { onProblem, backoffMs = 1000 } = this.options;
    const strikes = entry.strikes + (kind === "unavailable" ? 0 : 1);
    const subject = `Channel ${this.name} did not take notification ${entry.notification.id}: ${reason}.`;
    if (kind === "refused" || (kind === "program" && strikes >= PROGRAM_ATTEMPTS)) {
      this.outbox.giveUp(entry, reason);
      onProblem?.(`${subject} It was given up.`);
      return;
    }
    const backoff = Math.min(backoffMs * 2 ** entry.failures, MAX_BACKOFF_MS);
    const pauseMs = Math.ceil(Math.min(Math.max(backoff, retryAfterMs), MAX_AGE_MS));
    this.outbox.postpone(entry, reason, pauseMs, strikes);
    const pause = formatDuration(Math.ceil(pauseMs / 1000) * 1000, { tenths: false });
    onProblem?.(`${subject} The next attempt is in ${pause}.`);
  }
}
