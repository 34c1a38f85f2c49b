import { runHook } from "./hook.js";
import { runProgram } from "./program.js";
import { rerunForFetch } from "./rerun.js";

/** The commands that run WebAssembly: that of `fetch`, or for `top` that of Ink. */
const WASM_COMMANDS = ["web", "notify", "top"];

async function main(args: string[]): Promise<void> {
  // A hook runs on every tool call and must never print, so it bypasses the parser.
  if (args[0] === "hook" && !["--help", "-h"].includes(args[1] ?? "")) {
    await runHook(args.slice(1));
    return;
  }
  const rerunCode = WASM_COMMANDS.includes(args[0] ?? "") ? await rerunForFetch() : undefined;
  process.exitCode = rerunCode ?? (await runProgram(args));
}

void main(process.argv.slice(2));
