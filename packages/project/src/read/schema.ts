import { problemWith } from "@lifesign/internal/job-options/check";
import { JOB_OPTIONS } from "@lifesign/internal/job-options/table";
import { jobSettings, noIdleSettings, table } from "@lifesign/settings/schemas";
import * as z from "zod/mini";
import { invalidAt } from "../errors.js";

export const SERVICE_NAME = /^[A-Za-z0-9_][A-Za-z0-9_.-]{0,63}$/;
const SERVICE_NAME_RULE =
  "must be up to 64 letters, digits, dots, hyphens and underscores, and not begin with a dot or hyphen";
export const VARIABLE_NAME = /^[A-Za-z_][A-Za-z0-9_.-]*$/;

const described = <Value extends z.core.$ZodType>(value: Value, description: string) =>
  z.optional(value).check(z.describe(description));

const oneOrMore = (message: string) => z.union([z.string(), z.array(z.string())], message);
const names = oneOrMore('must name services, such as ["db"]');
const envFile = oneOrMore("must be a path in quotes, or a list of them");
const env = z.record(
  z.string().check(z.regex(VARIABLE_NAME, "is not the name of a variable")),
  z.union([z.string(), z.int(), z.boolean()], "must be text in quotes, a whole number, true or false"),
  "must be a table, such as { PORT = 3000 }",
);

const COMMAND = "must be a shell line in quotes, or a list of a program and its arguments";
const command = z.union(
  [
    z.string().check(z.regex(/\S/, COMMAND)),
    z.array(z.string()).check(
      z.minLength(1, COMMAND),
      z.refine(([program]) => program !== "", COMMAND),
    ),
  ],
  { error: ({ input }) => (input === undefined ? "is missing" : COMMAND) },
);

const MAX_INSTANCES = 100;
const INSTANCES = `must be a whole number from 1 to ${MAX_INSTANCES}`;

/** Text with a reference is checked once that has been filled in. */
function orReference<Value extends z.ZodMiniType>(setting: z.ZodMiniOptional<Value>, key: "ready.port" | "ready.http") {
  const option = JOB_OPTIONS[key];
  const error = ({ input }: { input?: unknown }) =>
    `${problemWith(option, input)}${option.type === "integer" && typeof input === "string" ? ", without quotes" : ""}`;
  const reference = z.string().check(z.regex(/\$\{/, { error }));
  return described(z.union([setting.def.innerType, reference], { error }), option.setting.description);
}

export const serviceSchema = table({
  command: command.check(
    z.describe("A line for /bin/sh (on Windows, cmd.exe), or a list of a program and its exact arguments."),
  ),
  cwd: described(z.string("must be a path in quotes"), "Its working folder, relative to this file's."),
  envFile: described(envFile, "Further .env files for this service, relative to this file's folder."),
  env: described(env, "Variables for this service. They win over all others."),
  dependsOn: described(names, "Services that must be ready before this one starts."),
  after: described(names, "Steps, such as a migration, that must run to a successful end before this one starts."),
  instances: described(
    z.int(INSTANCES).check(z.gte(1, INSTANCES), z.lte(MAX_INSTANCES, INSTANCES)),
    "How many to run, named NAME.1, NAME.2 and so on. Each gets LIFESIGN_INSTANCE, and with `port` a port of its own.",
  ),
  ...jobSettings,
  readyPort: orReference(jobSettings.readyPort, "ready.port"),
  readyHttp: orReference(jobSettings.readyHttp, "ready.http"),
}).check(noIdleSettings as z.core.$ZodCheck<object>);

export type ServiceEntry = z.infer<typeof serviceSchema>;

export const fileSchema = table({
  $schema: described(z.string("must be a path in quotes"), "Where an editor finds this schema."),
  envFile: described(envFile, "The .env files of every service. The default is .env, if it exists."),
  env: described(env, "Variables for every service."),
  services: z
    .record(z.string().check(z.regex(SERVICE_NAME, SERVICE_NAME_RULE)), serviceSchema, {
      error: ({ input }) =>
        `${input === undefined ? "is missing" : "must be a table"}. Begin each service with a line such as [services.web]`,
    })
    .check(z.describe("The services, by name.")),
}).check(z.meta({ title: "lifesign.toml", description: "The services that `lifesign up` starts." }));

const MAX_SERVICES = 500;

export function requireFew(file: string, services: number): void {
  if (services > MAX_SERVICES) throw invalidAt(file, undefined, `it has more than ${MAX_SERVICES} services`);
}
