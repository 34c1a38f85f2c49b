import { existsSync } from "node:fs";
import { initProject } from "@lifesign/project";
import { command, jsonOption } from "../command.js";
import { printJson, printLines, tell } from "../output.js";
import { filled } from "../parse.js";

interface Flags {
  from?: string;
  dryRun?: boolean;
  json?: boolean;
}

const PM2_FILES = ["ecosystem.config.js", "ecosystem.config.cjs", "ecosystem.config.mjs"];

export const init = () =>
  command("init", "write a lifesign.toml from this folder's Procfile or package.json, or from pm2's file", [
    "init",
    "init --from ecosystem.config.js",
    "init --from Procfile.dev --dry-run",
  ])
    .option("--from <file>", "a Procfile, a package.json, or pm2's ecosystem file, which is run to read it", filled)
    .option("--dry-run", "print the file, and write nothing")
    .addOption(jsonOption())
    .action(async ({ from, dryRun, json }: Flags) => {
      const report = await initProject(".", { from, dryRun });
      if (json) return printJson(report);
      const { file, source, text, services, omitted } = report;
      if (dryRun) await printLines([text.trimEnd()]);
      else if (services.length === 0) tell(`Wrote ${file} with an example, as no service was found. Add yours there.`);
      else tell(`Wrote ${file} from ${source}, with ${services.join(", ")}. \`lifesign up\` starts the project.`);
      if (omitted.length > 0) tell("Not carried over, or not exactly:");
      tell(...omitted.map(({ service, key, reason }) => `  ${service === null ? "" : `${service}.`}${key}: ${reason}`));
      // That file is a program, so it is run only when it is named.
      const pm2File = from === undefined && PM2_FILES.find(existsSync);
      if (pm2File)
        tell(`To convert pm2's file instead, remove lifesign.toml and run \`lifesign init --from ${pm2File}\`.`);
    });
