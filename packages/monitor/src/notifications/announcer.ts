import { type Delivery, type Notifier, openNotifier } from "@lifesign/notify";
import type { ChannelConfig } from "@lifesign/settings";
import { configChanges, keepsPrompts } from "@lifesign/settings";
import type { Parts, ResolveParts } from "../core/parts.js";
import { lastLines } from "../operations/last-lines.js";
import { destinationOf, outboxPath, quotes, wants } from "./channels.js";
import { isStillTrue, type NotifiableEvent, notifiableEventOf } from "./news.js";
import { checkedPosition, type Position, positionAfter, startingAt } from "./position.js";
import { notificationOf, withoutQuotes } from "./wording.js";

const PAGE = 200;

export interface AnnouncerOptions {
  /** Gets a line for a log when the settings are broken or a delivery fails. No line holds a URL or a token. */
  onProblem?(message: string): void;
  /** For notify-send, osascript and commands. */
  env?: NodeJS.ProcessEnv;
  /** The very first announcer in a state folder tells nothing from before this time. By default, now. */
  since?: number;
}

/** Tells the channels in config.toml what enters the history. Run one per state folder, as the daemon does. */
export interface Announcer {
  /** Queues what has entered the history since the last call, even one before a restart. Delivery goes on meanwhile. */
  catchUp(): Promise<void>;
  /** What the last `catchUp` found wrong with config.toml, and what follows from that. */
  readonly problems: readonly string[];
  /** Resolves when no attempt to deliver is under way. */
  idle(): Promise<void>;
  close(): Promise<void>;
}

type Channels = [name: string, channel: ChannelConfig][];

async function deliveriesOf(
  parts: ResolveParts & Parts<"home">,
  channels: Channels,
  news: NotifiableEvent,
): Promise<Delivery[]> {
  const told = channels.filter(([, channel]) => wants(channel, news));
  const { id, kind, agent } = news.session;
  // The outbox is in the state folder, which then must hold nothing of a conversation.
  const mayQuote = told.length > 0 && (agent === null || (await keepsPrompts(parts.home)));
  const wantedLines = kind === "agent" ? 0 : Math.max(0, ...told.map(([, { lines }]) => lines));
  const lines = await lastLines(parts, id, wantedLines);
  return told.map(([name, channel]) => ({
    channel: name,
    notification: notificationOf(
      mayQuote && quotes(channel) ? news : withoutQuotes(news),
      channel.lines ? lines.slice(-channel.lines) : [],
    ),
  }));
}

async function readHistory(
  parts: ResolveParts & Parts<"home" | "supervisor">,
  notifier: Notifier,
  channels: Channels,
): Promise<void> {
  for (;;) {
    const position = checkedPosition(JSON.parse(notifier.position() ?? "") as Position, parts.store.events);
    const events = parts.store.events.list({ after: position.cursor, limit: PAGE });
    const last = events.at(-1);
    if (!last) return;
    const deliveries: Delivery[] = [];
    for (const event of channels.length > 0 ? events : []) {
      const news = await notifiableEventOf(parts, event, position.notBefore);
      if (news) deliveries.push(...(await deliveriesOf(parts, channels, news)));
    }
    notifier.enqueue(deliveries, JSON.stringify(positionAfter(position, last)));
  }
}

export async function openAnnouncer(
  parts: ResolveParts & Parts<"home" | "supervisor" | "until" | "requireWritable">,
  options: AnnouncerOptions,
): Promise<Announcer> {
  const { onProblem, env, since = Date.now() } = options;
  parts.requireWritable("send notifications");
  const { home } = parts;
  const notifier = openNotifier(outboxPath(home), {
    onProblem,
    env,
    cwd: home,
    signal: parts.until(),
    isCurrent: ({ data }) => isStillTrue(parts, data),
  });
  try {
    if (notifier.position() === undefined) notifier.enqueue([], JSON.stringify(startingAt(since)));
  } catch (error) {
    await notifier.close();
    throw error;
  }
  const changedConfig = configChanges(home);
  /** Undefined while there are no settings to go by. The history then stays unread, so that nothing is lost. */
  let channels: Channels | undefined;
  let problems: string[] = [];
  let running: Promise<unknown> = Promise.resolve();

  async function catchUp(): Promise<void> {
    const config = await changedConfig();
    if (config instanceof Error) {
      if (!channels?.length) channels = undefined;
      const problem = `${config.message} Notifications ${channels ? "keep the earlier settings" : "wait"} until it is mended.`;
      problems = [problem];
      onProblem?.(problem);
    } else if (config) {
      problems = [];
      channels = Object.entries(config.notify);
    }
    if (!channels) return;
    notifier.setChannels(Object.fromEntries(channels.map(([name, channel]) => [name, destinationOf(channel)])));
    await readHistory(parts, notifier, channels);
  }

  return {
    catchUp() {
      const turn = running.then(catchUp);
      running = Promise.allSettled([turn]);
      return turn;
    },
    get problems() {
      return problems;
    },
    idle: notifier.idle,
    close: () => running.then(notifier.close),
  };
}
