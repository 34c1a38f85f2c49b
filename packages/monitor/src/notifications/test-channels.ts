import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import { type ChatMove, send } from "@lifesign/notify";
import { configPath } from "@lifesign/settings";
import { loadConfig } from "../core/config.js";
import { MonitorError } from "../core/errors.js";
import type { Parts } from "../core/parts.js";
import { destinationOf } from "./channels.js";

export interface TrialOptions {
  /** The names of the channels to try. By default, all. */
  channels?: string[];
  env?: NodeJS.ProcessEnv;
}

/** The result of sending a test to one channel. */
export interface Trial {
  name: string;
  type: string;
  delivered: boolean;
  reason: string | null;
  /** The id to set, if the Telegram group has become a supergroup. The test went there. */
  newChatId?: number;
}

export async function testNotifications(
  parts: Parts<"home" | "until">,
  { channels = [], env }: TrialOptions,
): Promise<Trial[]> {
  const { home } = parts;
  const all = Object.entries((await loadConfig(home)).notify);
  if (all.length === 0)
    throw new MonitorError(
      "NOT_APPLICABLE",
      `No channel is set. Add one to ${configPath(home)}, such as the line [notify.desktop].`,
    );
  const names = all.map(([name]) => name);
  const unknown = channels.find((name) => !names.includes(name));
  if (unknown !== undefined)
    throw new MonitorError(
      "INVALID_OPTION",
      `There is no channel ${JSON.stringify(unknown)}. Choose from ${names.join(", ")}.`,
    );

  const id = `test-${randomUUID()}`;
  const data = { event: "test", at: new Date().toISOString(), durationMs: null, host: hostname(), session: null };
  const chosen = all.filter(([name]) => channels.length === 0 || channels.includes(name));
  return Promise.all(
    chosen.map(async ([name, channel]) => {
      const text = `Channel ${name} on ${data.host} is told of: ${channel.on.join(", ") || "nothing"}.`;
      const notification = { id, title: "A test from lifesign", text, data };
      const moved: Pick<Trial, "newChatId"> = {};
      const onChatMoved = ({ to }: ChatMove) => Object.assign(moved, { newChatId: to });
      const options = { env, cwd: home, signal: parts.until(), onChatMoved };
      const failure = await send(destinationOf(channel), notification, options);
      return { name, type: channel.type, delivered: !failure, reason: failure?.reason ?? null, ...moved };
    }),
  );
}
