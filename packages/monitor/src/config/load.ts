import { lstatSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type * as z from "zod/mini";
import { isSystemError, MonitorError } from "../errors.js";
import { type Config, configSchema } from "./schema.js";

const MAX_BYTES = 1024 * 1024;

export const configPath = (home: string) => join(home, "config.toml");

const invalid = (message: string) => new MonitorError("INVALID_CONFIG", message);

/** Windows tools save UTF-16, and others add a byte order mark to UTF-8. */
function decode(bytes: Buffer): string {
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[bytes.toString("hex", 0, 2)] ?? "utf-8";
  return new TextDecoder(encoding).decode(bytes);
}

/** Undefined only if there is no such file. A broken link, or a folder that cannot be searched, is an error. */
function readBytes(path: string): Buffer | undefined {
  try {
    if (!lstatSync(path, { throwIfNoEntry: false })) return undefined;
    const stats = statSync(path);
    if (!stats.isFile() || stats.size > MAX_BYTES) throw invalid(`${path} must be a file of at most 1 MB.`);
    return readFileSync(path);
  } catch (error) {
    throw isSystemError(error) ? invalid(`Cannot read ${path} (${error.code}).`) : error;
  }
}

async function readToml(path: string): Promise<unknown> {
  const bytes = readBytes(path);
  if (!bytes) return {};
  const { parse, TomlError } = await import("smol-toml");
  try {
    return parse(decode(bytes).replace(/\r\n?/g, "\n"));
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    // The rest of its message quotes the file, which may hold a token.
    const [cause] = error.message.replace(/^Invalid TOML document: /, "").split("\n");
    throw invalid(`${path}, line ${error.line}: ${cause}.`);
  }
}

function describe(issue: z.core.$ZodIssue): string {
  const keyOf = (path: PropertyKey[]) =>
    path
      .map((step) => (typeof step === "number" ? `[${step + 1}]` : `.${String(step)}`))
      .join("")
      .slice(1);
  if (issue.code !== "unrecognized_keys") return `${keyOf(issue.path)} ${issue.message}`;
  return issue.keys.map((key) => `${keyOf([...issue.path, key])} is not a setting`).join("; ");
}

/** The settings in a state folder, or the defaults if it has no config.toml. An error names the line or the key. */
export async function loadConfig(home: string): Promise<Config> {
  const path = configPath(home);
  const result = configSchema.safeParse(await readToml(path));
  if (result.success) return result.data;
  throw invalid(`${path}: ${result.error.issues.slice(0, 5).map(describe).join("; ")}.`);
}

export function isConfigError(error: unknown): error is MonitorError {
  return error instanceof MonitorError && error.code === "INVALID_CONFIG";
}

/** A file that cannot be read may be the one that turns prompts off, so none is kept then. */
export async function keepsPrompts(home: string): Promise<boolean> {
  try {
    return (await loadConfig(home)).agents.keepPrompts;
  } catch (error) {
    if (isConfigError(error)) return false;
    throw error;
  }
}
