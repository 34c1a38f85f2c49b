import type { UsageDimension, UsageQuery, UsageReport } from "@lifesign/monitor";
import { Option } from "commander";
import { agentKinds, command, jsonOption, projectOption } from "../command.js";
import { projectHint, projectNamed, withMonitor } from "../open.js";
import { printJson, printLines, tell } from "../output.js";
import { moment, someOf } from "../parse.js";
import { usageTable } from "../present/tokens.js";

const USUAL: UsageDimension[] = ["day", "project", "agent"];

export const usage = () =>
  command("usage", "count the tokens that agents have used, and estimate their cost", [
    "usage --since 7d",
    "usage --by project",
    "usage --by day,model --project . --json",
  ])
    .option(
      "--by <dimensions>",
      `what a row stands for, comma-separated: day, project, agent, model (default: ${USUAL.join(",")})`,
      someOf<UsageDimension>([...USUAL, "model"]),
    )
    .option("--since <time>", "only from then on: a duration ago, such as 7d, or a date or time", moment)
    .option("--until <time>", "only before then", moment)
    .addOption(projectOption("only this project; . is the current one"))
    .addOption(new Option("--agent <agent>", "only this agent").choices(agentKinds()))
    .addOption(jsonOption())
    .action(async ({ json, ...flags }: UsageQuery & { json?: boolean }) => {
      const query = { ...flags, by: [...new Set(flags.by ?? USUAL)], project: projectNamed(flags.project) };
      const report = await withMonitor((monitor) => monitor.usage(query));
      if (json) return printJson(report);
      if (report.rows.length === 0)
        return tell(
          `No use of tokens was found in the agents' stores.${projectHint(query.project)}`,
          ...report.warnings,
        );
      await printLines(usageTable(report, query.by));
      tell(...notesOn(report), ...report.warnings);
    });

function notesOn({ priceSources, unpricedModels }: UsageReport): string[] {
  const dates = priceSources.map(({ date }) => date).join(" and ");
  const estimate = `Costs are estimates at API prices of ${dates}, or at those in config.toml. A subscription bills otherwise.`;
  if (unpricedModels.length === 0) return [estimate];
  return [estimate, `No price is known for ${unpricedModels.join(", ")}. Add one under [prices] in config.toml.`];
}
