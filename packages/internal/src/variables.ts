// On Windows, `Path` and `PATH` name one variable. `process.env` knows that, but a plain copy of it does not.

type Variables = Readonly<Record<string, string | undefined>>;

const foldCase = (name: string) => (process.platform === "win32" ? name.toUpperCase() : name);

/** The value of a variable. If the name is there in several spellings, the last one counts. */
export function variableOf(env: Variables, name: string): string | undefined {
  if (process.platform !== "win32") return env[name];
  return Object.entries(env).findLast(([key]) => foldCase(key) === foldCase(name))?.[1];
}

/** Lays environments over one another, with one spelling for each variable: the last. An undefined value unsets it. */
export function mergeVariables(...layers: Variables[]): Record<string, string> {
  const entries = new Map(layers.flatMap((env) => Object.entries(env)).map((entry) => [foldCase(entry[0]), entry]));
  return Object.fromEntries([...entries.values()].filter((entry): entry is [string, string] => entry[1] !== undefined));
}
