import { command, jsonOption } from "../command.js";
import { EXIT } from "../exit.js";
import { withMonitor } from "../open.js";
import { printJson, printLines, tell } from "../output.js";
import { paint, visible } from "../present/text.js";

const EXAMPLES = ["notify test", "notify test phone"];

const test = () =>
  command("test", "send a test to the channels in config.toml, without the daemon", EXAMPLES)
    .argument("[channels...]", "the names of the channels to try (default: all)")
    .addOption(jsonOption())
    .action((channels: string[], flags: { json?: boolean }) =>
      withMonitor(async (monitor) => {
        const trials = await monitor.testNotifications({ channels });
        if (trials.some(({ delivered }) => !delivered)) process.exitCode = EXIT.failed;
        if (flags.json) return printJson({ channels: trials });
        await printLines(
          trials.map(({ name, reason }) =>
            reason === null
              ? `${paint("delivered", "green")}  ${visible(name)}`
              : `${paint("failed", "red")}     ${visible(`${name}: ${reason}`)}`,
          ),
        );
        for (const { name, newChatId } of trials)
          if (newChatId) tell(`The group of ${name} has become a supergroup. Set its chatId to ${newChatId}.`);
      }),
    );

export const notify = () =>
  command("notify", "try the notifications that the daemon sends", EXAMPLES).addCommand(test());
