import { join } from "node:path";
import type { ChannelSettings } from "@lifesign/notify";
import type { ChannelConfig } from "@lifesign/settings";
import type { NotifiableEvent } from "./news.js";

/** In a folder of its own, so that its writes are not taken for changes to sessions. */
export const outboxPath = (home: string) => join(home, "notify", "outbox.db");

/** Where a channel leads, without the choices of what it is told. */
export function destinationOf({ on, lines, quote, minDuration, timeout, ...settings }: ChannelConfig): ChannelSettings {
  return { ...settings, timeoutMs: timeout };
}

/** What an agent asks may hold a secret, so by default it goes only to the channels that stay on this machine. */
export function quotes({ quote, type }: ChannelConfig): boolean {
  return quote ?? (type === "desktop" || type === "command");
}

export function wants(
  { on, minDuration }: ChannelConfig,
  { event, session, durationMs, overMemory }: NotifiableEvent,
): boolean {
  if (event === "succeeded" && durationMs !== null && durationMs < minDuration) return false;
  if (overMemory && on.includes("killed")) return true;
  return on.includes(event) || (session.state === "ended" && on.includes("ended"));
}
