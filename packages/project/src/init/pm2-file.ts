// Loads pm2's ecosystem file, which is a program. It runs in a process of its own, so it cannot change or end this one.
import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { readText } from "@lifesign/monitor/settings";
import * as z from "zod/mini";
import { invalidAt } from "../errors.js";

const TIMEOUT_MS = 10_000;

/** Answers on descriptor 3, as the file may print. Like pm2, it reads a .json file as JavaScript, comments and all. */
const LOADER = `
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
const [, file] = process.argv;
const variables = {};
process.env = new Proxy(process.env, {
  get(env, name) {
    if (typeof env[name] === "string") variables[name] = env[name];
    return env[name];
  },
  set: (env, name, value) => Reflect.set(env, name, value),
});
let answer;
try {
  const loaded = file.endsWith(".json") ? (0, eval)("(" + readFileSync(0, "utf8") + "\\n)") : await import(pathToFileURL(file));
  answer = JSON.stringify({ config: loaded.default ?? loaded, variables });
} catch (error) {
  answer = JSON.stringify({ problem: String(error).split("\\n")[0] });
}
writeFileSync(3, answer);
process.exit();
`;

const answerSchema = z.union([
  z.object({ problem: z.string() }),
  z.object({ config: z.unknown(), variables: z.record(z.string(), z.string()) }),
]);

/** `variables` are those that the file read from its environment. */
export async function loadPm2File(
  file: string,
  cwd: string,
): Promise<{ config: unknown; variables: Record<string, string> }> {
  const refuse = (problem: string) => invalidAt(file, undefined, problem);
  if (!/\.([cm]?js|json)$/.test(file))
    throw refuse("pm2's file can be converted from JavaScript or JSON only. Save it as one of those");
  const source = readText(file);
  const child = spawn(process.execPath, ["--input-type=module", "--eval", LOADER, file], {
    cwd,
    stdio: ["pipe", "ignore", "ignore", "pipe"],
    timeout: TIMEOUT_MS,
    killSignal: "SIGKILL",
  });
  // Only a .json file is read from the input, so the pipe may be closed unread.
  child.stdin?.on("error", () => child.stdin?.destroy()).end(source);
  const [answer] = await Promise.all([text(child.stdio[3] as Readable), once(child, "exit")]);
  if (child.killed) throw refuse(`it was still running after ${TIMEOUT_MS / 1000} seconds`);
  if (answer === "") throw refuse("it ended without exporting its apps");
  const result = answerSchema.parse(JSON.parse(answer));
  if ("problem" in result) throw refuse(`it cannot be loaded (${result.problem})`);
  return result;
}
