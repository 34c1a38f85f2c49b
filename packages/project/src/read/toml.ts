import { homedir } from "node:os";
import { dirname, resolve } from "node:path";
import { optionsByName, settingsOf } from "@lifesign/internal/job-options/by-name";
import { keyOf, parseToml, readText } from "@lifesign/monitor/settings";
import type * as z from "zod/mini";
import { invalidAt } from "../errors.js";
import { adviceOnPm2Key } from "../pm2-keys.js";
import type { Service } from "../project.js";
import { suggest } from "../suggest.js";
import { Budget } from "./budget.js";
import { flawIn } from "./expand.js";
import { inOrder, type Refuse } from "./order.js";
import { lineOf } from "./places.js";
import { fileSchema, requireFew, serviceSchema } from "./schema.js";
import { defaultEnvFiles, type Environment, Variables } from "./variables.js";

type Layer = Pick<z.infer<typeof fileSchema>, "env" | "envFile">;

/** What other tools call a setting. Spelling alone would lead from cmd to cwd. */
const MEANT = new Map(
  Object.entries({
    cmd: "command",
    run: "command",
    script: "command",
    environment: "env",
    dir: "cwd",
    working_dir: "cwd",
    port: "readyPort",
  }),
);

const CONVERT_PM2 = "Use [services.NAME], or convert its file with `lifesign init --from ecosystem.config.js`.";

/** A misspelt key also makes the right one missing, so it is the better thing to report. */
function firstProblem(issues: z.core.$ZodIssue[], refuse: Refuse): Error {
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? (issues[0] as z.core.$ZodIssue);
  if (issue.code === "invalid_key") return refuse(issue.path, issue.issues[0]?.message ?? issue.message);
  if (issue.code === "invalid_type" && ["number", "boolean"].includes(issue.expected))
    return refuse(issue.path, `${issue.message}, without quotes`);
  if (issue.code !== "unrecognized_keys") return refuse(issue.path, issue.message);
  const [key = ""] = issue.keys;
  const meant = issue.path.length > 0 && MEANT.get(key);
  if (meant) return refuse([...issue.path, key], `is not a setting. Did you mean ${meant}?`);
  const advice = issue.path.length > 0 ? adviceOnPm2Key(key) : key === "apps" && CONVERT_PM2;
  if (advice) return refuse([...issue.path, key], `is a key of pm2's. ${advice}`);
  const known = Object.keys((issue.path.length > 0 ? serviceSchema : fileSchema).shape).filter(
    (key) => key !== "$schema",
  );
  return refuse([...issue.path, key], `is not a setting. ${suggest(key, known)}`);
}

function refuseFlaws(value: unknown, path: string[], refuse: Refuse): void {
  const flaw = typeof value === "string" && flawIn(value);
  if (flaw) throw refuse(path, flaw);
  if (typeof value !== "object" || value === null) return;
  for (const [key, part] of Object.entries(value))
    refuseFlaws(part, Array.isArray(value) ? path : [...path, key], refuse);
}

export async function readToml(file: string, env: Environment): Promise<Service[]> {
  const text = readText(file);
  const refuse: Refuse = (path, problem) => invalidAt(file, lineOf(text, path), `${keyOf(path)} ${problem}`);
  const { data, error } = fileSchema.safeParse(await parseToml(file, text));
  if (error) throw firstProblem(error.issues, refuse);
  requireFew(file, Object.keys(data.services).length);
  refuseFlaws(data, [], refuse);

  const folder = dirname(file);
  const pathOf = (path: string) =>
    resolve(
      folder,
      path.replace(/^~(?=\/|$)/, () => env.HOME ?? homedir()),
    );
  const budget = new Budget(file);
  function layer({ envFile = [], env: table = {} }: Layer, place: string[], base?: Variables): Variables {
    const variables = new Variables(env, budget, base);
    for (const path of [envFile].flat()) variables.addFile(pathOf(path));
    for (const [name, value] of Object.entries(table))
      variables.add(name, String(value), (problem) => refuse([...place, "env", name], problem));
    return variables;
  }

  const shared = layer({ envFile: data.envFile ?? defaultEnvFiles(folder), env: data.env }, []);
  shared.requireRoomFor(Object.keys(data.services).length);
  const services = Object.entries(data.services).map(([name, entry]): Service => {
    const { command, cwd = ".", dependsOn = [], after = [] } = entry;
    return {
      name,
      dependsOn: [dependsOn].flat().sort(),
      after: [after].flat().sort(),
      variables: layer(entry, ["services", name], shared).toRecord(),
      options: {
        ...optionsByName(entry, settingsOf("file")),
        command: [command].flat(),
        shell: typeof command === "string",
        cwd: pathOf(cwd),
      },
    };
  });
  return inOrder(services, refuse);
}
