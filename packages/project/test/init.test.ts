import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { initProject } from "../src/index.js";
import { byService, setUp } from "./fixtures.js";

const ecosystem = (...apps) => ({ "ecosystem.config.js": `module.exports = ${JSON.stringify({ apps })}` });
const convert = (folder, from = "ecosystem.config.js") => initProject(folder, { from });
const commands = ({ services }) => Object.fromEntries(services.map(({ name, options }) => [name, options.command]));

test("a package's scripts become services, run by its own package manager, and the file is never overwritten", async () => {
  const scripts = { build: "tsc", dev: "run-p dev:*", "dev:api": "node api", "dev:ui": "vite" };
  const { folder, read, write } = setUp({ "package.json": JSON.stringify({ scripts }), "pnpm-lock.yaml": "" });
  await initProject(folder);
  expect(commands(await read())).toEqual({ api: ["pnpm run dev:api"], ui: ["pnpm run dev:ui"] });
  write({ "lifesign.toml": "mine" });
  await expect(initProject(folder)).rejects.toMatchObject({ code: "PROJECT_FILE_EXISTS" });
  expect(readFileSync(join(folder, "lifesign.toml"), "utf8")).toBe("mine");
});

test("a Procfile's release runs before the others and keeps its port, and init writes the same project", async () => {
  const Procfile = 'web: echo "web $PORT" >> ran; exec sleep 600\nrelease: sleep 0.2; echo release $PORT >> ran\n';
  const { folder, read, up, linesOf } = setUp({ Procfile, ".env": "PORT=3000\n" });
  expect(byService(await up(), "status")).toEqual({ release: "succeeded", web: "running" });
  expect(linesOf("ran")).toEqual(["release 3100", "web 3000"]);
  const { services } = await read();
  await initProject(folder);
  expect(await read()).toEqual({ file: join(folder, "lifesign.toml"), variables: { PORT: "3000" }, services });
});

test("pm2's apps keep their settings and pm2's defaults, and each key that is left out is listed", async () => {
  const api = {
    name: "my api",
    script: "api.js",
    args: `--title "a b" $HOME`,
    node_args: ["--enable-source-maps"],
    env: { PORT: 4100, TEMPLATE: '$${"\n' },
    env_production: { TOKEN: "hunter2" },
    max_memory_restart: "300M",
    watch: ["src"],
    ignore_watch: ["src/tmp"],
    out_file: "out.log",
  };
  const report = { script: "report.py", autorestart: false, cron_restart: "0 3 * * *", kill_timeout: 5000 };
  const others = [
    { script: "bin/www", kill_timeout: -1 },
    { script: "npm", args: "start" },
    { name: "line", cmd: "a && b" },
  ];
  const { folder, read } = setUp({ ...ecosystem(api, report, ...others), "bin/www": "", ".env": "UNUSED=1" });
  const { omitted, text } = await convert(folder);
  expect(omitted.map(({ service, key }) => `${service} ${key}`)).toEqual([
    "my-api name",
    "my-api env_production",
    "my-api out_file",
    "www kill_timeout",
  ]);
  expect(text).not.toContain("hunter2");
  const project = await read();
  expect(commands(project)).toEqual({
    "my-api": ["node", "--enable-source-maps", "api.js", "--title", "a b", "$HOME"],
    report: ["python3", "report.py"],
    www: ["node", "bin/www"],
    npm: ["npm", "start"],
    line: ["bash", "-c", "a && b"],
  });
  const [first, second] = project.services;
  expect(first.variables).toEqual({ PORT: "4100", TEMPLATE: api.env.TEMPLATE });
  expect(first.options).toMatchObject({
    restart: { policy: "always", max: 16 },
    graceMs: 1600,
    stopSignal: expect.stringContaining("INT"),
    maxMemoryBytes: 300 * 2 ** 20,
    watch: ["src"],
    ignore: ["src/tmp"],
  });
  expect(second.options).toMatchObject({ cron: "0 3 * * *", graceMs: 5000 });
  expect(second.options.restart).toBeUndefined();
});

test("a cluster becomes instances with a port each, and that difference is listed", async () => {
  const { folder, read } = setUp(ecosystem({ script: "api.js", instances: 2, env: { PORT: 4100 } }));
  expect(await convert(folder)).toMatchObject({ omitted: [{ service: "api", key: "exec_mode" }] });
  expect((await read()).services.map(({ variables }) => variables.PORT)).toEqual(["4100", "4101"]);
});

test("neither a secret from the environment nor this checkout's path is written to the file", async () => {
  vi.stubEnv("API_KEY", "from-the-shell");
  onTestFinished(() => vi.unstubAllEnvs());
  const app = '{ script: __dirname + "/api/a.js", cwd: __dirname + "/api", env: { API_KEY: process.env.API_KEY } }';
  const { folder } = setUp({ "pm2.cjs": `console.log("hello"); module.exports = [${app}]` });
  const { text } = await convert(folder, "pm2.cjs");
  expect(text).toContain('command = ["node", "a.js"]\ncwd = "api"');
  expect(text).toMatch(/API_KEY = "\$\{API_KEY\}"/);
});

test.for([
  ["a.mjs", 'export const apps = [{ script: "a.js" }]'],
  ["a.json", '\ufeff{ apps: { script: "a.js", }, } // note'],
])("pm2's file may be %s", async ([name, text]) => {
  expect(await convert(setUp({ [name]: text }).folder, name)).toMatchObject({ services: ["a"] });
});

test.for([
  ["a.js", "module.exports = {", "cannot be loaded (SyntaxError"],
  ["a.js", "process.exit()", "ended without exporting"],
  ["a.js", "module.exports = { apps: [{ name: 'a' }] }", "app 1 has no script"],
  ["a.yml", "apps: []", "JavaScript or JSON only"],
])("%s with %s is refused, and nothing is written", async ([name, text, message]) => {
  const { folder } = setUp({ [name]: text });
  await expect(convert(folder, name)).rejects.toThrow(message);
  expect(existsSync(join(folder, "lifesign.toml"))).toBe(false);
});

test.for([
  ['[services.a]\ncommand = "a"\nkill_timeout = 5', "line 3: services.a.kill_timeout is a key of pm2's. Use grace"],
  ['[[apps]]\nscript = "a"', "lifesign init --from"],
])("a key of pm2's in lifesign.toml gets a pointer to ours", async ([text, message]) => {
  await expect(setUp({ "lifesign.toml": text }).read()).rejects.toThrow(message);
});
