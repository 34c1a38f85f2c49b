import { command, jsonOption, nameOption, ownerOption, projectOption } from "../command.js";
import { projectNamed, withMonitor } from "../open.js";
import { printJson, printLines } from "../output.js";
import { wholeNumber } from "../parse.js";

interface Flags {
  pid: number;
  name?: string;
  project?: string;
  owner?: string;
  json?: boolean;
}

export const track = () =>
  command("track", "watch something that lifesign did not start, and print its id", ["track --pid 4242 --name backup"])
    .requiredOption("--pid <pid>", "a process", wholeNumber)
    .addOption(nameOption())
    .addOption(projectOption("its project (default: the git root of its folder)"))
    .addOption(ownerOption("who it belongs to"))
    .addOption(jsonOption())
    .action(async ({ json, ...flags }: Flags) => {
      const project = await projectNamed(flags.project);
      const session = await withMonitor((monitor) => monitor.track({ ...flags, project }));
      await (json ? printJson(session) : printLines([session.id]));
    });
