import { runHook } from "./hook.js";
import { runProgram } from "./program.js";

async function main(args: string[]): Promise<void> {
  // A hook runs on every tool call and must never print, so it bypasses the parser.
  if (args[0] === "hook" && !["--help", "-h"].includes(args[1] ?? "")) {
    await runHook(args.slice(1));
  } else process.exitCode = await runProgram(args);
}

void main(process.argv.slice(2));
