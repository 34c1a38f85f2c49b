export type { DeliveryOptions } from "./channel-worker.js";
export { type Failure, NotifyError, type NotifyErrorCode } from "./errors.js";
export type { Notification } from "./notification.js";
export { type Notifier, type NotifierOptions, openNotifier } from "./notifier.js";
export type { ChannelStatus, Delivery } from "./outbox/outbox.js";
export { readStatus } from "./outbox/status.js";
export { type SendOptions, send } from "./send.js";
export type { ChannelSettings, ChannelType } from "./settings.js";
export type { ChatMove } from "./transport/program.js";
