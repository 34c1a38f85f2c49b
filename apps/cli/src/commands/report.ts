import type { ReportOptions } from "@lifesign/monitor";
import { Argument, Option } from "commander";
import { choosingAgent, command, jsonOption, nameOption } from "../command.js";
import { withMonitor } from "../open.js";
import { printJson, printLines } from "../output.js";
import { filled, wholeNumber } from "../parse.js";

type Flags = Pick<ReportOptions, "pid" | "agent" | "name" | "prompt"> & {
  conversation?: string;
  clearPrompt?: boolean;
  json?: boolean;
};

export const report = () =>
  command("report", "tell what any other tool is doing, and print its session's id", [
    "report working --name deploy-bot --prompt 'release 2.4'",
    "report waiting",
    "report done --pid 4242",
  ])
    .addArgument(
      new Argument("<status>", "clear drops the status and keeps the session").choices([
        "working",
        "waiting",
        "done",
        "idle",
        "clear",
      ]),
    )
    .option("--pid <pid>", "the tool's process (default: the one that ran this command)", wholeNumber)
    .option("--conversation <id>", "the tool's own id for the session, where one process has several", filled)
    .addOption(choosingAgent(new Option("--agent <agent>", "the kind of agent")))
    .addOption(nameOption())
    .option("--prompt <text>", "set the last prompt")
    .addOption(new Option("--clear-prompt", "drop the last prompt").conflicts("prompt"))
    .addOption(jsonOption())
    .action(
      async (status: ReportOptions["status"], { conversation: conversationId, clearPrompt, json, ...flags }: Flags) => {
        const prompt = clearPrompt ? null : flags.prompt;
        const session = await withMonitor((monitor) => monitor.report({ ...flags, status, conversationId, prompt }));
        await (json ? printJson(session) : printLines([session.id]));
      },
    );
