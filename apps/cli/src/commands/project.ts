import { Option } from "commander";
import { command, jsonOption } from "../command.js";
import { bringDown } from "../project/down.js";
import { envOption, fileOption, type ProjectFlags } from "../project/flags.js";
import { bringUp } from "../project/up.js";

const EXAMPLE_FILE = `
A lifesign.toml, which \`lifesign init\` can write for you:
  [services.db]
  command = "redis-server --port 6379"
  readyPort = 6379

  [services.web]
  command = "npm run dev"
  port = "auto"
  dependsOn = ["db"]
  readyHttp = "http://localhost:\${PORT}/"
  restart = "on-failure"`;

export const up = () =>
  command("up", "start a project's services in order, and restart those that changed", [
    "up",
    "up web --follow",
    "up --foreground --env LOG_LEVEL=debug",
    "up --file Procfile.dev --dry-run",
  ])
    .addHelpText("after", EXAMPLE_FILE)
    .argument("[services...]", "only these, and what they need")
    .addOption(fileOption())
    .addOption(envOption())
    .option("--dry-run", "print what would change, and change nothing")
    .addOption(new Option("-f, --follow", "stream their output; Ctrl-C leaves them running").conflicts("dryRun"))
    .addOption(
      new Option(
        "--foreground",
        "stream their output, and stop them all at Ctrl-C or when one ends for good",
      ).conflicts("dryRun"),
    )
    .addOption(jsonOption())
    .action((services: string[], flags: ProjectFlags) => bringUp(services, flags));

export const down = () =>
  command("down", "stop a project's services in reverse order", ["down", "down worker"])
    .argument("[services...]", "only these, and what needs them")
    .addOption(fileOption())
    .option("--dry-run", "print what would stop, and stop nothing")
    .addOption(jsonOption())
    .action((services: string[], flags: ProjectFlags) => bringDown(services, flags));
