import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@lifesign/testkit";
import { damagedText } from "@lifesign/testkit/damage";
import fc from "fast-check";
import { expect, test } from "vitest";
import { initProject, readEnvFiles, readProject } from "../src/index.js";

const holds = (...property) => fc.assert(fc.asyncProperty(...property), { seed: 25, numRuns: 500 });

const PROCFILE = `# the stack\nweb: npm run dev -- --port $PORT\nrelease: ./migrate "a b"\nworker:node w.js\n`;
const ENV = `# secrets\nA=1\nexport B="x \\"\${A}\\" y\\n" # note\nC='multi\nline'\nD=\${E:-else} # note\n`;
const TOML = `[env]
URL = "http://localhost:\${services.db.port}"
[services.db]
command = ["redis-server", "--port", "6379"]
port = 6379
readyLog = "Ready"
readyTimeout = "30s"
[services.web]
command = "npm run dev"
env = { PORT = 3000, HOME = "\${URL:-none}" }
dependsOn = ["db"]
instances = 2
restart = "always"
maxMemory = "512MB"
`;

function write(folder, name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

/** Undefined if the file is refused in the proper way: with the code for that, and with its name. */
async function unlessRefused(path, reading) {
  try {
    return await reading;
  } catch (error) {
    if (error.code !== "INVALID_CONFIG" || !error.message.includes(path)) throw error;
    return undefined;
  }
}

function expectPassable(variables) {
  for (const [name, value] of Object.entries(variables)) {
    expect(name).toMatch(/^[^=\0]+$/);
    expect(value).toMatch(/^[^\0\ufffd]*$/);
  }
}

test.for([
  ["Procfile", PROCFILE],
  ["lifesign.toml", TOML],
])("a damaged %s is refused by name, or gives services that can be started", async ([name, sample]) => {
  const folder = scratchFolder();
  expect((await readProject(write(folder, name, sample), { env: {} })).services).toHaveLength(3);
  await holds(damagedText(sample), async (text) => {
    const path = write(folder, name, text);
    const { services = [] } = (await unlessRefused(path, readProject(path, { env: {} }))) ?? {};
    const names = services.map(({ name }) => name);
    expect(new Set(names).size).toBe(names.length);
    for (const { options, variables, dependsOn, after } of services) {
      expect(options.command.join("")).toMatch(/^[^\0\ufffd]+$/);
      expect(names).toEqual(expect.arrayContaining([...dependsOn, ...after]));
      expectPassable(variables);
    }
  });
});

test("a damaged .env file is refused by name, or gives variables that a process can have", async () => {
  const folder = scratchFolder();
  expect(Object.keys(await readEnvFiles([write(folder, ".env", ENV)], { env: {} }))).toEqual(["A", "B", "C", "D"]);
  await holds(damagedText(ENV), async (text) => {
    const path = write(folder, ".env", text);
    expectPassable((await unlessRefused(path, readEnvFiles([path], { env: {} }))) ?? {});
  });
});

test("any Procfile that can be read has the same commands once init has converted it", async () => {
  const folder = scratchFolder();
  const commandsOf = ({ services }) => Object.fromEntries(services.map(({ name, options }) => [name, options.command]));
  await holds(damagedText(PROCFILE), async (text) => {
    const path = write(folder, "Procfile", text);
    const before = await unlessRefused(path, readProject(path, { env: {} }));
    if (!before) return;
    const converted = write(folder, "lifesign.toml", (await initProject(folder, { dryRun: true })).text);
    expect(commandsOf(await readProject(converted, { env: {} }))).toEqual(commandsOf(before));
  });
});

test("a name that JavaScript's objects also have is an ordinary name for a variable", async () => {
  const folder = scratchFolder();
  const path = write(folder, ".env", "A=${toString:-unset}\n__proto__=1\nconstructor=${__proto__}\n");
  expect(Object.entries(await readEnvFiles([path], { env: {} }))).toEqual([
    ["A", "unset"],
    ["__proto__", "1"],
    ["constructor", "1"],
  ]);
});
