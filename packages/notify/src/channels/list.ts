import type { ChannelType } from "../settings.js";
import type { Channel } from "./channel.js";
import { command } from "./command.js";
import { desktop } from "./desktop.js";
import { ntfy } from "./ntfy.js";
import { slack } from "./slack.js";
import { telegram } from "./telegram.js";
import { webhook } from "./webhook.js";

export const CHANNELS: { [Type in ChannelType]: Channel<Type> } = { desktop, webhook, slack, telegram, ntfy, command };
