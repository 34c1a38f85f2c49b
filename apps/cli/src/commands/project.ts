import { Option } from "commander";
import { command, jsonOption } from "../command.js";
import { filled } from "../parse.js";
import { bringDown } from "../project/down.js";
import type { ProjectFlags } from "../project/flags.js";
import { bringUp } from "../project/up.js";

const fileOption = () =>
  new Option(
    "--file <file>",
    "the project file or its folder (default: the nearest lifesign.toml or Procfile)",
  ).argParser(filled);

const EXAMPLE_FILE = `
A lifesign.toml, which \`lifesign init\` can write for you:
  [services.db]
  command = "redis-server --port 6379"
  readyPort = 6379

  [services.web]
  command = "npm run dev"
  env = { PORT = 3000 }
  dependsOn = ["db"]
  readyHttp = "http://localhost:3000/"
  restart = "on-failure"`;

export const up = () =>
  command("up", "start a project's services in order, and restart those that changed", [
    "up",
    "up web --follow",
    "up --file Procfile.dev --dry-run",
  ])
    .addHelpText("after", EXAMPLE_FILE)
    .argument("[services...]", "only these, and what they need")
    .addOption(fileOption())
    .option("--dry-run", "print what would change, and change nothing")
    .addOption(new Option("-f, --follow", "stream their output; Ctrl-C leaves them running").conflicts("dryRun"))
    .addOption(jsonOption())
    .action((services: string[], flags: ProjectFlags) => bringUp(services, flags));

export const down = () =>
  command("down", "stop a project's services in reverse order", ["down", "down worker"])
    .argument("[services...]", "only these, and what needs them")
    .addOption(fileOption())
    .option("--dry-run", "print what would stop, and stop nothing")
    .addOption(jsonOption())
    .action((services: string[], flags: ProjectFlags) => bringDown(services, flags));
