import { lstatSync, readFileSync, statSync } from "node:fs";
import { isSystemError } from "@lifesign/internal/system-error";
import { SettingsError } from "./errors.js";

const MAX_BYTES = 1024 * 1024;

/** Windows tools save UTF-16, and others add a byte order mark to UTF-8. */
function decode(bytes: Buffer): string {
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[bytes.toString("hex", 0, 2)] ?? "utf-8";
  return new TextDecoder(encoding).decode(bytes);
}

/**
 * A file of settings as text with plain newlines, however it was saved. `ifAbsent` stands in only if there is no such
 * file: a broken link, or a folder that cannot be searched, is an error.
 */
export function readText(path: string, ifAbsent?: string): string {
  try {
    if (ifAbsent !== undefined && !lstatSync(path, { throwIfNoEntry: false })) return ifAbsent;
    const stats = statSync(path);
    if (!stats.isFile() || stats.size > MAX_BYTES) throw new SettingsError(`${path} must be a file of at most 1 MB.`);
    return decode(readFileSync(path)).replace(/\r\n?/g, "\n");
  } catch (error) {
    throw isSystemError(error) ? new SettingsError(`Cannot read ${path} (${error.code}).`) : error;
  }
}

const HINTS: Record<string, string> = {
  "invalid value": " Text goes in quotes.",
  "control characters are not allowed in strings": " Is a closing quote missing?",
};

/** Copying from a web page or a chat brings characters that look right, or that do not show. */
function pastingHint(line: string): string | undefined {
  const unquoted = line.replace(/"(?:\\.|[^"\\])*"|'[^']*'|#.*/g, "");
  if (unquoted.startsWith("```")) return " Remove the code fence.";
  if (unquoted.includes("\u00a0")) return " The line has a no-break space. Use a plain one.";
  return /[“”‘’„]/.test(unquoted) ? " The line has curly quotes. Use straight ones." : undefined;
}

/** An error names the path and the line. */
export async function parseToml(path: string, text: string): Promise<unknown> {
  const { parse, TomlError } = await import("smol-toml");
  try {
    return parse(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    // The rest of its message quotes the file, which may hold a token.
    const [cause = ""] = error.message.replace(/^Invalid TOML document: /, "").split("\n");
    const hint = pastingHint(text.split("\n")[error.line - 1] ?? "") ?? HINTS[cause] ?? "";
    throw new SettingsError(`${path}, line ${error.line}: ${cause}.${hint}`);
  }
}

/** A place in a file, such as `watch[2].name`. */
export function keyOf(path: readonly PropertyKey[]): string {
  return path
    .map((step) => (typeof step === "number" ? `[${step + 1}]` : `.${String(step)}`))
    .join("")
    .slice(1);
}
