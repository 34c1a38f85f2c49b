#!/usr/bin/env node
const args = process.argv.slice(2);

// A hook runs on every tool call and must never print, so it bypasses the parser.
if (args[0] === "hook" && !["--help", "-h"].includes(args[1] ?? ""))
  await (await import("./hook.js")).runHook(args.slice(1));
else process.exitCode = await (await import("./program.js")).runProgram(args);

export {};
