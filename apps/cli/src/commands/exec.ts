import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import { isatty } from "node:tty";
import { isSystemError } from "@lifesign/internal/system-error";
import { mergeVariables } from "@lifesign/internal/variables";
import { exactSpawn, InexactCommandError } from "@lifesign/internal/windows-command";
import { variablesOf } from "@lifesign/project";
import { Option } from "commander";
import { command } from "../command.js";
import { UsageError } from "../exit.js";
import { withMonitor } from "../open.js";
import { tell } from "../output.js";
import { filled } from "../parse.js";
import { envOption, fileOption, type ProjectFlags } from "../project/flags.js";
import { readChosenProject } from "../project/read.js";
import { refuseAlteredArguments } from "./run.js";

/** Gives the exit code that a shell would. */
async function runCommand(argv: string[], env: NodeJS.ProcessEnv): Promise<number> {
  try {
    const { file, args, options } = exactSpawn(argv, { env });
    const child = spawn(file, args, { ...options, env, stdio: "inherit" });
    // A terminal sends these two to the command as well.
    const atTerminal = [0, 1, 2].some((descriptor) => isatty(descriptor));
    for (const name of ["SIGINT", "SIGQUIT"] as const) process.on(name, () => atTerminal || child.kill(name));
    for (const name of ["SIGTERM", "SIGHUP", "SIGUSR1", "SIGUSR2"] as const) process.on(name, () => child.kill(name));
    const [code, signal] = (await once(child, "exit")) as [number | null, NodeJS.Signals];
    return code ?? 128 + constants.signals[signal];
  } catch (error) {
    if (!isSystemError(error)) throw error;
    const cause = error instanceof InexactCommandError ? error.message : error.code;
    const isMissing = error.code === "ENOENT";
    tell(`Cannot start ${argv[0]}: ${isMissing ? "it was not found" : cause}.`);
    return isMissing ? 127 : 126;
  }
}

export const exec = () =>
  command("exec", "run a command here, in the foreground, with the project's variables, and exit with its code", [
    "exec -- npm run seed",
    "exec --service api -- sh -c 'curl localhost:$PORT/health'",
  ])
    .usage("[options] -- <command...>")
    .argument("<command...>", "the program and its arguments, passed exactly")
    .passThroughOptions()
    .addOption(new Option("--service <name>", "use this service's variables, with its PORT").argParser(filled))
    .addOption(fileOption())
    .addOption(envOption())
    .action(async (argv: string[], flags: ProjectFlags & { service?: string }) => {
      if (argv[0] === "") throw new UsageError("The command is empty. Give one after --.");
      refuseAlteredArguments();
      const project = await readChosenProject(flags);
      const variables = await withMonitor((monitor) => variablesOf(monitor, project, flags.service));
      process.exitCode = await runCommand(argv, mergeVariables(process.env, variables));
    });
