import { toJson } from "../notification.js";
import { runProgram } from "../transport/program.js";
import type { Channel } from "./channel.js";

export const command: Channel<"command"> = {
  send: (settings, notification, attempt) =>
    runProgram(settings.command, `${JSON.stringify(toJson(notification))}\n`, attempt),
};
