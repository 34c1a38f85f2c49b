// The command that pm2 would run for an app.
import { closeSync, openSync, readSync } from "node:fs";
import { extname, isAbsolute, relative, resolve } from "node:path";
import { unlessSystemError } from "@lifesign/internal/system-error";

const INTERPRETERS: Record<string, string> = {
  ".js": "node",
  ".cjs": "node",
  ".mjs": "node",
  ".ts": "bun",
  ".tsx": "bun",
  ".sh": "bash",
  ".py": "python3",
  ".rb": "ruby",
  ".php": "php",
  ".pl": "perl",
};

/** pm2 splits text at spaces, and takes the quotes off a word that is quoted whole. No shell reads it. */
export function wordsOf(value: unknown): string[] {
  if (typeof value !== "string") return [value ?? []].flat().map(String);
  const words = value.match(/(?:[^\s"'=]+=)?(?:"[^"]*"|'[^']*')|\S+/g) ?? [];
  return words.map((word) => word.replace(/^(["'])(.*)\1$/s, "$2"));
}

/** A path within `folder` becomes relative, as one from `__dirname` would tie the file to this checkout. */
export function portablePath(path: string, folder: string): string {
  const within = relative(folder, path);
  return isAbsolute(path) && !within.startsWith("..") ? within || "." : path;
}

/** The first bytes of a file, or undefined if there is none. */
function startOf(path: string): string | undefined {
  return unlessSystemError(() => {
    const descriptor = openSync(path, "r");
    try {
      const bytes = Buffer.alloc(256);
      return bytes.toString("latin1", 0, readSync(descriptor, bytes));
    } finally {
      closeSync(descriptor);
    }
  });
}

export function commandOf(
  script: string,
  { interpreter, node_args: interpreterArgs, args }: Record<string, unknown>,
  cwd: string,
): string[] {
  if (script.includes(" ")) return ["bash", "-c", script];
  const path = portablePath(script, cwd);
  const start = startOf(resolve(cwd, path));
  // pm2 gives any other text file to Node, such as Express's bin/www.
  const isForNode = start !== undefined && !start.includes("\0") && !/^#!(?!.*node)/.test(start);
  const usual = INTERPRETERS[extname(path)] ?? (isForNode ? "node" : "none");
  const program = typeof interpreter === "string" ? interpreter.replace(/^node@.*/, "node") : usual;
  if (program !== "none") return [program, ...wordsOf(interpreterArgs), path, ...wordsOf(args)];
  return [start !== undefined && !path.includes("/") ? `./${path}` : path, ...wordsOf(args)];
}
