import type { Failure } from "../errors.js";
import type { Notification } from "../notification.js";
import type { ChannelSettings, ChannelType } from "../settings.js";
import type { Attempt } from "../transport/program.js";

export interface Channel<Type extends ChannelType> {
  /** The time to leave between two deliveries, to keep to the service's rate limit. */
  spacingMs?: number;
  /** Undefined once the notification has been accepted. */
  send(settings: ChannelSettings<Type>, notification: Notification, attempt: Attempt): Promise<Failure | undefined>;
}
