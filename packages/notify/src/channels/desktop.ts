import { NO_DESKTOP, notificationCommand } from "@lifesign/windows";
import { bodyOf, characters, escapeMarkup, titleOf } from "../text.js";
import { runProgram } from "../transport/program.js";
import type { Channel } from "./channel.js";

/** The script never changes: the text reaches it as arguments. */
const APPLE_SCRIPT = ["on run argv", "display notification (item 2 of argv) with title (item 1 of argv)", "end run"];

export const desktop: Channel<"desktop"> = {
  async send(_settings, notification, attempt) {
    const title = titleOf(notification);
    const body = bodyOf(notification, characters(1000));
    if (attempt.platform === "win32") {
      const command = notificationCommand(title, body);
      if (!command) return { kind: "refused", reason: "this bundle lacks lifesign-windows: set LIFESIGN_WINDOWS_DIR" };
      return runProgram(command, "", attempt, { [NO_DESKTOP]: "found no desktop session" });
    }
    if (attempt.platform === "darwin")
      return runProgram(["osascript", ...APPLE_SCRIPT.flatMap((line) => ["-e", line]), "--", title, body], "", attempt);
    // Only the body is markup. notify-send also expands backslashes in it, which could spell a tag in octal.
    const escaped = escapeMarkup(body).replaceAll("\\", "\\\\");
    // Without a UTF-8 locale it refuses every argument that is not ASCII.
    const env = { ...attempt.env, LC_ALL: "C.UTF-8" };
    const failure = await runProgram(["notify-send", "--app-name=lifesign", "--", title, escaped], "", {
      ...attempt,
      env,
    });
    // What it printed is dropped, and this is the usual cause, as over SSH.
    const noDesktop = !attempt.env.DBUS_SESSION_BUS_ADDRESS && !attempt.env.DISPLAY && !attempt.env.WAYLAND_DISPLAY;
    return failure && noDesktop
      ? { ...failure, reason: `${failure.reason}; the environment names no desktop session` }
      : failure;
  },
};
