// A project file that is about to be written, and its text.

export type Value = string | number | boolean | Value[] | { [name: string]: Value };

export interface DraftService {
  name: string;
  settings: Record<string, Value>;
}

/** A key of the source that was not carried over, or not exactly. `service` is null for a key of the whole file. */
export interface Omission {
  service: string | null;
  key: string;
  /** A sentence. It never quotes a value, which may be a secret. */
  reason: string;
}

export interface Draft {
  /** The keys of the whole file. */
  settings?: Record<string, Value>;
  services: DraftService[];
  omitted: Omission[];
}

const HEADER =
  "# `lifesign up` starts these services, `lifesign logs -f` follows them, and `lifesign down` stops them.";

const EXAMPLE = ["# [services.web]", '# command = "npm run dev"'];

const HINTS: Record<string, string> = {
  readyPort: "# readyPort = 3000          # `up` waits until it listens on this port",
  dependsOn: '# dependsOn = ["db"]        # start it once these services are ready',
  restart: '# restart = "on-failure"    # start it again if it crashes',
  watch: '# watch = ["src/**"]        # restart it when one of these files changes',
};

/** A JSON string is a TOML string, once DEL is escaped too. */
const quoted = (text: string) => JSON.stringify(text).replaceAll("\x7f", "\\u007f");
const keyText = (key: string) => (/^[\w-]+$/.test(key) ? key : quoted(key));
const linesOf = (table: Record<string, Value>) =>
  Object.entries(table).map(([key, value]) => `${keyText(key)} = ${valueText(value)}`);

function valueText(value: Value): string {
  if (Array.isArray(value)) return `[${value.map(valueText).join(", ")}]`;
  if (typeof value === "object") return `{ ${linesOf(value).join(", ")} }`;
  return typeof value === "string" ? quoted(value) : String(value);
}

export function textOf({ settings = {}, services, omitted }: Draft): string {
  const notesOn = (name: string | null) =>
    omitted.filter(({ service }) => service === name).map(({ key, reason }) => `# ${keyText(key)}: ${reason}`);
  const sections = services.map(({ name, settings: { env, ...rest } }) => {
    const variables = linesOf(env ? { env } : {});
    // An inline table must be on one line, so a long one becomes dotted keys.
    const isLong = typeof env === "object" && !Array.isArray(env) && variables.join().length > 100;
    const envLines = isLong ? linesOf(env).map((line) => `env.${line}`) : variables;
    return [`[services.${keyText(name)}]`, ...linesOf(rest), ...envLines, ...notesOn(name)];
  });
  const hints = Object.entries(HINTS).flatMap(([key, hint]) => (key in (services[0]?.settings ?? {}) ? [] : hint));
  const [first = EXAMPLE, ...others] = sections;
  const blocks = [[HEADER, ...linesOf(settings), ...notesOn(null)], [...first, ...hints], ...others];
  return `${blocks.map((lines) => lines.join("\n")).join("\n\n")}\n`;
}

/** A valid name for a service that none of `services` has. */
export function freeName(wanted: string, services: readonly DraftService[]): string {
  const base =
    wanted
      .replace(/[^\w.-]+/g, "-")
      .replace(/^[.-]+|-+$/g, "")
      .slice(0, 60) || "app";
  let name = base;
  for (let number = 2; services.some((service) => service.name === name); number++) name = `${base}-${number}`;
  return name;
}
