import { dirname, resolve } from "node:path";
import { optionsByName, settingsOf } from "@lifesign/internal/job-options/by-name";
import { expandTilde } from "@lifesign/internal/user-home";
import { keyOf, parseToml, readText } from "@lifesign/monitor/settings";
import type * as z from "zod/mini";
import { invalidAt } from "../errors.js";
import { adviceOnPm2Key } from "../pm2-keys.js";
import type { Project, Service } from "../project.js";
import { suggest } from "../suggest.js";
import { Budget } from "./budget.js";
import { expandPorts, flawIn, portName } from "./expand.js";
import { type Instance, instancesOf } from "./instances.js";
import { inOrder, type Refuse } from "./order.js";
import { lineOf } from "./places.js";
import { expandReadiness, UNCHOSEN_PORT } from "./readiness.js";
import { fileSchema, requireFew, serviceSchema } from "./schema.js";
import { openSources, type ReadOptions } from "./sources.js";
import { defaultEnvFiles, Variables } from "./variables.js";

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

/** The file's tables, checked, and a function that makes errors which name a key and its line. */
export async function parseProjectFile(file: string) {
  const text = readText(file);
  const refuse: Refuse = (path, problem) => invalidAt(file, lineOf(text, path), `${keyOf(path)} ${problem}`);
  const { data, error } = fileSchema.safeParse(await parseToml(file, text));
  if (error) throw firstProblem(error.issues, refuse);
  requireFew(
    file,
    Object.values(data.services).reduce((count, { instances = 1 }) => count + instances, 0),
  );
  refuseFlaws(data, [], refuse);
  return { data, refuse };
}

export async function readToml(file: string, options: ReadOptions): Promise<Project> {
  const { data, refuse } = await parseProjectFile(file);
  const folder = dirname(file);
  const pathOf = (path: string) => resolve(folder, expandTilde(path, options.env ?? process.env));
  const top: Layer = { envFile: data.envFile ?? defaultEnvFiles(folder), env: data.env };
  const envFilesOf = ({ envFile = [] }: Layer) => [envFile].flat().map(pathOf);
  const instances = instancesOf(data.services, refuse);
  const namesOf = (needs: string | string[] = []) =>
    [needs]
      .flat()
      .flatMap((need) => {
        const own = instances.filter(({ entryName }) => entryName === need);
        return own.length > 0 ? own.map(({ name }) => name) : need;
      })
      .sort();
  const sources = await openSources([top, ...Object.values(data.services)].flatMap(envFilesOf), options);

  function fill(variables: Variables, layer: Layer, place: string[]): Variables {
    for (const path of envFilesOf(layer)) variables.addFile(path);
    for (const [name, value] of Object.entries(layer.env ?? {}))
      variables.add(name, String(value), (problem) => refuse([...place, "env", name], problem));
    return variables;
  }

  function serviceOf({ name, entryName, entry, number, port }: Instance, variables: Variables): Service {
    const place = ["services", entryName];
    const refuseKey = (key: string, problem: string) => refuse([...place, key], problem);
    if (port !== undefined && entry.env?.PORT !== undefined)
      throw refuseKey("port", "sets PORT, so its env cannot. Remove one of them");
    if (port !== undefined) variables.pin("PORT", String(port === "auto" ? UNCHOSEN_PORT : port));
    if (number !== undefined) variables.pin("LIFESIGN_INSTANCE", String(number));
    const { lookup } = fill(variables, entry, place);
    const settings = { ...entry, ...expandReadiness(entry, lookup, refuseKey), port };
    const command = [entry.command].flat();
    return {
      name,
      ...(number !== undefined && { instanceOf: entryName }),
      dependsOn: namesOf(entry.dependsOn),
      after: namesOf(entry.after),
      variables: variables.toRecord(),
      options: {
        ...optionsByName(settings, settingsOf("file")),
        command: command.map((word) => expandPorts(word, lookup, (problem) => refuseKey("command", problem))),
        shell: typeof entry.command === "string",
        cwd: pathOf(entry.cwd ?? "."),
      },
    };
  }

  function withPorts(chosen: Readonly<Record<string, number>>): Project {
    const placed = instances.map((instance) =>
      instance.port === "auto" && Object.hasOwn(chosen, instance.name)
        ? { ...instance, port: chosen[instance.name] }
        : instance,
    );
    const caller = { ...sources.caller };
    for (const { name, port } of placed)
      if (port !== undefined) caller[portName(name)] = String(port === "auto" ? UNCHOSEN_PORT : port);
    const budget = new Budget(file);
    const layerOn = (base?: Variables) => new Variables({ ...sources, caller }, budget, base);
    const shared = fill(layerOn(), top, []);
    shared.requireRoomFor(placed.length);
    const services = placed.map((instance) => serviceOf(instance, layerOn(shared)));
    return { file, services: inOrder(services, refuse), variables: shared.toRecord() };
  }

  return instances.some(({ port }) => port === "auto") ? { ...withPorts({}), withPorts } : withPorts({});
}
