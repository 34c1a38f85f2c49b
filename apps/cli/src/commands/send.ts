import { command, jsonOption, REF } from "../command.js";
import { UsageError } from "../exit.js";
import { withMonitor } from "../open.js";
import { printJson } from "../output.js";
import { between, duration } from "../parse.js";

interface Flags {
  enter: boolean;
  key?: string[];
  eof?: boolean;
  ifAsking?: string;
  timeout?: number;
  json?: boolean;
}

const KEYS = `
The text and its Enter go first, then the keys, then the end of the input. A key is
one character, or enter, tab, esc, space, backspace, delete, insert, up, down, left,
right, home, end, page-up, page-down or f1 to f12, after any of ctrl-, alt- and shift-.`;

export const send = () =>
  command("send", "type into a job's terminal or an agent's pane, or write to a job's open input", [
    "send deploy yes",
    "send server --key ctrl-c",
    "send editor --no-enter ihello --key esc",
    "send filter --eof",
  ])
    .argument(...REF)
    .argument("[text]", "what to type; put -- before a text that begins with a dash")
    .option("--no-enter", "do not press Enter after the text")
    .option("--key <key-name>", "press a named key; repeatable", (key, earlier: string[] = []) => [...earlier, key])
    .option("--if-asking <token>", "refuse unless it still asks the question that had this askingToken")
    .option("--eof", "end the input")
    .option(
      "--timeout <duration>",
      "fail if the job has not taken it by then (default: 5s)",
      between(duration, "1ms", "1h"),
    )
    .addOption(jsonOption())
    .addHelpText("after", KEYS)
    .action(
      async (ref: string, text: string | undefined, { enter, key: keys, eof, ifAsking, timeout, json }: Flags) => {
        if (text === undefined && !keys && !eof)
          throw new UsageError("There is nothing to send. Give a text, --key or --eof.");
        const report = await withMonitor((monitor) =>
          monitor.send(ref, { text, enter, keys, eof }, { ifAsking, timeoutMs: timeout }),
        );
        if (json) await printJson(report);
      },
    );
