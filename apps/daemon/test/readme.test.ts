import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { ensureDaemon } from "@lifesign/control";
import { expect, test } from "vitest";
import { setUp } from "./fixtures.js";

const root = fileURLToPath(new URL("../../..", import.meta.url));

// These examples need a daemon, which their own packages may not depend on.
test.for(["control", "client"])("the README of %s prints what it promises", async (name) => {
  const { world, options, discovery } = setUp();
  const readme = readFileSync(join(root, "packages", name, "README.md"), "utf8");
  const block = (language) => new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "ms").exec(readme)[1];
  const scope = join(world.folder, "node_modules", "@lifesign");
  mkdirSync(scope, { recursive: true });
  symlinkSync(join(root, "packages", name), join(scope, name));
  symlinkSync(join(root, "apps", "daemon"), join(scope, "daemon"));
  writeFileSync(join(world.folder, "example.mjs"), block("js"));
  const given = name === "client" && { API_URL: (await ensureDaemon(options)).url, API_TOKEN: discovery().token };
  const how = { cwd: world.folder, env: { ...world.env, ...given } };
  expect((await promisify(execFile)(process.execPath, ["example.mjs"], how)).stdout).toBe(block("text"));
});
