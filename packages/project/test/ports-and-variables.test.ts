import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { changeSinceStart, definesService, planDown, readProject, variablesOf } from "../src/index.js";
import { byService, setUp } from "./fixtures.js";

const API = '[services.api]\ncommand = "echo up; exec sleep 600"\n';
const portsOf = ({ results }) => results.map(({ session }) => session.port);

async function occupy(port) {
  const server = createServer().listen(port, "127.0.0.1");
  onTestFinished(() => server.close());
  await once(server, "listening");
  return server.address().port;
}

test("an automatic port is kept across down and up, and when it is taken its users follow it", async () => {
  const { up, down, monitor, linesOf } = setUp({
    "lifesign.toml": `${API}port = "auto"\nreadyLog = "up"
      [services.web]
      command = "echo \${services.api.port} >> seen; exec sleep 600"`,
  });
  const [first] = portsOf(await up());
  expect(byService(await up(), "action")).toEqual({ api: "keep", web: "keep" });
  await down();
  expect(portsOf(await up())).toEqual([first, null]);
  await monitor.stop("api");
  await occupy(first);
  const report = await up();
  const [second] = portsOf(report);
  expect(second).not.toBe(first);
  expect(byService(report, "action")).toEqual({ api: "start", web: "restart" });
  expect(linesOf("seen").map(Number)).toEqual([first, first, second]);
});

test("a Procfile's service that fails on a taken port names the holder", async () => {
  const port = await occupy(0);
  const report = await setUp({ Procfile: "web: exit 1", ".env": `PORT=${port}` }).up();
  expect(report.results[0].failure.message).toContain(`(PID ${process.pid})`);
});

test("instances count up from a fixed port, and what depends on the service depends on each", async () => {
  const { services } = await setUp({
    ".env": "PORT=1\nHEALTH=/up",
    "lifesign.toml": `${API}instances = 2\nport = 4000\nreadyHttp = "http://localhost:\${PORT}\${HEALTH}"
      [services.web]
      command = ["proxy", "\${services.api.2.port}", "\${PORT}"]
      readyPort = "\${WEB_PORT-80}"
      dependsOn = "api"`,
  }).read();
  expect(services).toMatchObject([
    { name: "api.1", variables: { PORT: "4000", LIFESIGN_INSTANCE: "1" } },
    { name: "api.2", options: { port: 4001, ready: { http: "http://localhost:4001/up" } } },
    { dependsOn: ["api.1", "api.2"], options: { command: ["proxy", "4001", `\${PORT}`], ready: { port: 80 } } },
  ]);
});

test("changing the number of instances leaves the others running, and down takes the service's name", async () => {
  const { up, down, write } = setUp({ "lifesign.toml": `${API}instances = 3` });
  await up();
  write({ "lifesign.toml": `${API}instances = 2` });
  expect(byService(await up({ services: ["api"] }), "action")).toEqual({
    "api.1": "keep",
    "api.2": "keep",
    "api.3": "stop",
  });
  expect(byService(await down({ services: ["api"] }), "status")).toEqual({ "api.1": "stopped", "api.2": "stopped" });
});

test.for([
  ['port = "any"', 'port must be a whole number from 1 to 65535, or "auto"'],
  ['port = "auto"\nenv = { PORT = 1 }', "port sets PORT"],
  [`env = { A = "\${services.db.port}" }`, "no service of that name has a port"],
  [`readyPort = "\${HOME}"`, "readyPort must be a whole number from 1 to 65535, once its variables are filled in"],
  [`readyHttp = "\${HOME}"`, "readyHttp must be a URL"],
  ["instances = 0", "instances must be a whole number from 1 to 100"],
  ["instances = 2\nport = 65535", "needs ports above 65535"],
  ['instances = 2\n[services."api.2"]\ncommand = "a"', "makes api.2, which is the name of another service"],
])("%s is refused", async ([keys, problem]) => {
  await expect(setUp({ "lifesign.toml": API + keys }).read()).rejects.toThrow(problem);
});

test("a default after - stands for an unset variable, after :- for an empty one too, and overrides win in references", async () => {
  const { folder } = setUp({
    "lifesign.toml": `${API}env = { HOST = "service" }`,
    ".env": `E=\nA=\${E-a}\nB=\${E:-b}\nC=\${UNSET-c-d}\nHOST=file\nURL=//\${HOST}`,
  });
  const { services } = await readProject(join(folder, "lifesign.toml"), { env: {}, overrides: { HOST: "flag" } });
  expect(services[0].variables).toEqual({ E: "", A: "", B: "b", C: "c-d", HOST: "flag", URL: "//flag" });
});

test("a .env that is a named pipe is read once by up, and never for a name, a restart or down", async () => {
  const { folder, monitor, read, up } = setUp({
    "lifesign.toml": `${API}envFile = ".env"\nport = "auto"\nreadyLog = "up"`,
  });
  const pipe = join(folder, ".env");
  execFileSync("mkfifo", [pipe]);
  const [project] = await Promise.all([read(), writeFile(pipe, "\ufeffTOKEN=café\r\n")]);
  expect(await variablesOf(monitor, project, "api")).toMatchObject({ TOKEN: "café" });
  const [{ running }] = await Promise.all([up(), writeFile(pipe, "TOKEN=1")]);

  expect([await definesService("api", folder), await definesService("db", folder)]).toEqual([true, false]);
  expect(await changeSinceStart(monitor, running[0])).toBeUndefined();
  expect((await planDown(monitor, folder, { services: ["api"] })).changes).toHaveLength(1);
  await expect(Promise.all([read(), writeFile(pipe, "")])).rejects.toMatchObject({ code: "PIPE_NOT_READ" });
});
