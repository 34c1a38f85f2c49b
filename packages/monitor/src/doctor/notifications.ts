import { statSync } from "node:fs";
import { type ChannelSettings, type ChannelStatus, NotifyError, readStatus } from "@lifesign/notify";
import { configPath } from "@lifesign/settings";
import { isConfigError, loadConfig } from "../core/config.js";
import { type Diagnosis, ok, problem, warning } from "../core/diagnosis.js";
import type { Parts } from "../core/parts.js";
import { isoTime } from "../core/time.js";
import { outboxPath } from "../notifications/channels.js";

/** A loss stays in the counts, but stops being a warning after this long. */
const RECENT_MS = 7 * 86_400_000;

function describe(name: string, status: ChannelStatus | undefined): string {
  const { delivered = 0, queued, failure, givenUp, givenUpAt = null, givenUpReason } = status ?? {};
  const counts = [
    `${delivered} delivered`,
    queued && `${queued} queued${failure ? ` (${failure})` : ""}`,
    givenUp && `${givenUp} given up (last at ${isoTime(givenUpAt)}: ${givenUpReason})`,
  ];
  return `${name}: ${counts.filter(Boolean).join(", ")}`;
}

const troubled = ({ queued, failure, givenUpAt }: ChannelStatus) =>
  (queued > 0 && failure !== null) || Date.now() - (givenUpAt ?? 0) < RECENT_MS;

/** What to change for each Telegram channel that is still set to the id that its group has left. */
function movedChats(statuses: ChannelStatus[], channels: Record<string, ChannelSettings>): string[] {
  return statuses.flatMap(({ name, chatMove }) => {
    const channel = channels[name];
    if (channel?.type !== "telegram" || chatMove?.from !== String(channel.chatId)) return [];
    return `The group of ${name} has become a supergroup, and messages follow it there. Set its chatId to ${chatMove.to}.`;
  });
}

function othersCanRead(home: string): boolean {
  const [folder, file] = [statSync(home).mode, statSync(configPath(home)).mode];
  return process.platform !== "win32" && ((folder << 2) & file & 0o044) !== 0;
}

export async function checkNotifications(parts: Parts<"home" | "policyLock">): Promise<Diagnosis> {
  const { home } = parts;
  try {
    const { notify } = await loadConfig(home);
    const statuses = readStatus(outboxPath(home));
    const unset = statuses.filter((status) => !(status.name in notify) && (status.queued > 0 || troubled(status)));
    const counts = [
      ...Object.keys(notify).map((name) =>
        describe(
          name,
          statuses.find((status) => status.name === name),
        ),
      ),
      ...unset.map((status) => describe(`${status.name} (no longer set)`, status)),
    ].join("; ");
    if (!counts) return ok("no channel is set");
    if (Object.values(notify).some(({ type }) => type !== "desktop") && othersCanRead(home))
      return warning(
        `Other users can read the secrets in ${configPath(home)}. Make it private with chmod 600. ${counts}`,
      );
    const moved = movedChats(statuses, notify);
    if (Object.keys(notify).length > 0 && !parts.policyLock.isHeld())
      return warning(
        [...moved, `${counts}. Nothing is sent while the daemon is not running: \`lifesign daemon start\``].join(" "),
      );
    if (moved.length > 0) return warning([...moved, counts].join(" "));
    return unset.length > 0 || statuses.some(troubled) ? warning(counts) : ok(counts);
  } catch (error) {
    if (isConfigError(error)) return warning("No change to the channels takes effect until the settings are mended.");
    if (!(error instanceof NotifyError)) throw error;
    return problem(`${error.message}${error.code === "OUTBOX_DAMAGED" ? " Restart the daemon to replace it." : ""}`);
  }
}
