// The form of an entry in `table.ts`, which describes each option of a job.

/** A rule for text beyond its length. */
export interface TextFormat {
  accepts: (text: string) => boolean;
  /** Completes "It must be …". */
  expected: string;
}

/**
 * A type with its limits. The library and the API take durations in milliseconds and sizes in bytes. Flags, files and
 * MCP take them as text with a unit, which is also how their limits are written here.
 */
export type OptionValue =
  | { type: "boolean" }
  | { type: "integer"; min: number; max: number; default?: number }
  | { type: "duration" | "size"; min: string; max: string; default?: string }
  /** `{ columns, rows }` in the library and the API, and "120x40" elsewhere. The limits hold for both numbers. */
  | { type: "dimensions"; min: number; max: number }
  | { type: "text"; maxLength: number; format?: TextFormat }
  | { type: "choice"; choices: readonly string[] }
  /** A list of text. Its flag can be repeated. */
  | { type: "list"; maxItems: number; maxLength: number }
  /** Text by name. Its flag takes NAME=value, and can be repeated. */
  | { type: "map"; maxKeyLength: number; maxLength: number };

/**
 * Who checks an option, and where it is kept.
 * - `launch`: the command, its folder and its environment. The supervisor limits their size together.
 * - `job`: the supervisor acts on it. It is kept with the job or in the queued job's file, and passed to each restart.
 * - `policy`: the monitor acts on it while the job lives. It is kept in the job's policy, and passed to each restart.
 * - `request`: the monitor's `run` acts on it once.
 */
export type Layer = "launch" | "job" | "policy" | "request";

/** The headings of `lifesign run --help`. */
export type FlagSection = "what" | "finding" | "limits" | "ready" | "when" | "where";

export type JobOption = OptionValue & {
  layer: Layer;
  /** Its key in a project file and in MCP and, in kebab case, its flag. The default is its key in the table. */
  name?: string;
  /** A word that may stand in place of a boolean or an integer, such as "auto". */
  or?: string;
  /** Null means "none", and is what the supervisor stores if the option is not given. */
  nullable?: true;
  /** Its group, such as `restart` for `restart.policy`, cannot be given without it. */
  required?: true;
  /** The keys of options, one of which must be given with this one. */
  needs?: readonly string[];
  /** The keys of options that cannot be given with this one. */
  conflicts?: readonly string[];
  /** It has an effect only while the daemon runs. */
  needsDaemon?: true;
  /** True if a job on Nomad can have it. Otherwise, the end of "A job on Nomad cannot have …". */
  nomad: true | string;
  /** Makes it a flag of `lifesign run`. The help gains the option's default. */
  flag?: { section: FlagSection; help: string; placeholder?: string };
  /** Makes it a key of a service in lifesign.toml and an input of MCP's `run`, or of only one of them. */
  setting?: { description: string; only?: "file" | "mcp" };
  /** Keeps it out of the HTTP API's request to start a job. */
  api?: false;
};
