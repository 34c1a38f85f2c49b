import * as z from "zod/mini";
import { CHANNELS } from "./channels/list.js";
import { type Failure, NotifyError } from "./errors.js";
import type { Notification } from "./notification.js";
import { type ChannelSettings, type ChannelType, channelSchema } from "./settings.js";
import type { Attempt, ChatMove } from "./transport/program.js";

export interface SendOptions {
  signal?: AbortSignal;
  /** For the programs of the desktop and command channels. By default, those of this process. */
  env?: NodeJS.ProcessEnv;
  cwd?: string;
  platform?: NodeJS.Platform;
  /** Called when Telegram says that the group has a new id, to which the notification then goes. */
  onChatMoved?(move: ChatMove): void;
}

const TIMEOUT_MESSAGE = "must be between 1 ms and 10 minutes";
const settingsSchema = channelSchema({
  timeoutMs: z.optional(z.number(TIMEOUT_MESSAGE).check(z.gte(1, TIMEOUT_MESSAGE), z.lte(600_000, TIMEOUT_MESSAGE))),
});

export function acceptChannel(settings: ChannelSettings): ChannelSettings {
  const { data, error } = settingsSchema.safeParse(settings);
  if (data) return data;
  const faults = error.issues.map((issue) =>
    issue.code === "unrecognized_keys"
      ? `${issue.keys[0]} is not a setting`
      : `${issue.path.join(".")} ${issue.message}`,
  );
  throw new NotifyError("INVALID_CHANNEL", `A channel's settings are not valid: ${faults.join("; ")}.`);
}

function dispatch<Type extends ChannelType>(settings: ChannelSettings<Type>, message: Notification, attempt: Attempt) {
  return CHANNELS[settings.type as Type].send(settings, message, attempt);
}

/** One attempt, without the outbox. Resolves to undefined if the notification was accepted. */
export async function send(
  channel: ChannelSettings,
  notification: Notification,
  { signal, env = process.env, cwd, platform = process.platform, onChatMoved }: SendOptions = {},
): Promise<Failure | undefined> {
  const settings = acceptChannel(channel);
  const { timeoutMs = 10_000, type } = settings;
  signal?.throwIfAborted();
  // AbortSignal.any can lose a timeout to garbage collection, and leaks on a signal that lives long.
  const attempt = new AbortController();
  const abort = () => attempt.abort();
  const timer = setTimeout(abort, timeoutMs);
  signal?.addEventListener("abort", abort);
  try {
    return await dispatch(settings, notification, { signal: attempt.signal, env, cwd, platform, onChatMoved });
  } catch (error) {
    signal?.throwIfAborted();
    if (!attempt.signal.aborted) throw error;
    const kind = type === "command" || type === "desktop" ? "program" : "unavailable";
    return { kind, reason: `no answer within ${timeoutMs / 1000}s` };
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  }
}
