import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { needs, World } from "@lifesign/testkit";
import { expect, test } from "vitest";

const inCheckout = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));
const blocks = (page, language) =>
  [...readFileSync(inCheckout(page), "utf8").matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "gms"))].map(
    ([, body]) => body,
  );

test("each command of the guide to a dev stack succeeds on its project file", async (context) => {
  needs(context, "python3");
  const page = "docs/guides/dev-stack.md";
  const world = new World();
  writeFileSync(join(world.folder, "lifesign.toml"), blocks(page, "toml")[0]);
  const script = `node=$1 cli=$2; lifesign() { "$node" "$cli" "$@"; }\n${blocks(page, "sh").join("")}`;
  const { code, stdout, stderr } = await world.cli([], { prefix: ["sh", "-ec", script, "sh"] });
  expect(code, stderr).toBe(0);
  expect(stdout).toMatch(/using http:\/\/localhost:\d+/);
  expect((await world.json("ls", "--state", "running")).sessions).toEqual([]);
});

test("the programs of the guide to embedding print what it promises", () => {
  const page = "docs/guides/embedding.md";
  const { folder, env } = new World();
  mkdirSync(join(folder, "node_modules/@lifesign"), { recursive: true });
  symlinkSync(inCheckout("packages/supervisor"), join(folder, "node_modules/@lifesign/supervisor"));
  const printed = blocks(page, "js").map((input) =>
    execFileSync(process.execPath, ["--input-type=module"], { input, cwd: folder, env, encoding: "utf8" }),
  );
  expect(printed).toHaveLength(2);
  expect(printed).toEqual(blocks(page, "text"));
});
