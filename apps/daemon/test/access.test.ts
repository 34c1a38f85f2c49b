import { chmodSync, existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { createClient, signIn } from "@lifesign/client";
import { restartDaemon } from "@lifesign/control";
import { needs, until } from "@lifesign/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { Credentials } from "../src/http/credentials.js";
import { serving, setUp } from "./fixtures.js";

const codeIn = (text) => /#code=([\w-]+)/.exec(text)[1];

test("every route but sign-in needs the token; Host, Origin and size are checked even with it", async () => {
  const { ask, discovery, file } = await serving();
  const { paths } = JSON.parse((await ask("/v1/openapi.json")).body);
  const operations = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => [method, path]),
  );
  expect(operations.length).toBeGreaterThan(15);
  for (const [method, path] of operations.filter(([, path]) => path !== "/sign-in")) {
    for (const token of ["", "wrong"]) {
      const { status, headers } = await ask(`/v1${path.replace("{ref}", "x")}`, { method, token });
      expect([path, status, headers["www-authenticate"]]).toEqual([path, 401, "Bearer"]);
    }
  }

  const { port, token } = discovery();
  const statusWith = async (headers, path = "/v1/health") => (await ask(path, { headers })).status;
  for (const Host of ["example.test", `127.0.0.1.example.test:${port}`]) {
    expect([await statusWith({ Host }), await statusWith({ Host }, "/")]).toEqual([403, 403]);
  }
  for (const Origin of ["http://example.test", "null", "http://127.0.0.1:1"])
    expect(await statusWith({ Origin })).toBe(403);
  expect(await statusWith({ Origin: `http://127.0.0.1:${port}` })).toBe(200);
  expect(await statusWith({ Host: "localhost:8080", Origin: "http://localhost:8080" })).toBe(200);

  // No byte of this body is ever sent, so the refusal cannot have waited for it.
  const announced = await ask("/v1/sessions", { method: "POST", headers: { "Content-Length": 2 ** 30 } });
  expect([announced.status, JSON.parse(announced.body).error.message]).toEqual([413, "The body is larger than 4 MB."]);
  const chunked = { method: "POST", headers: { "Transfer-Encoding": "chunked" }, body: "x".repeat(2000) };
  chunked.headers.Connection = "keep-alive";
  expect(await ask("/v1/sign-in", chunked)).toMatchObject({ status: 413, headers: { connection: "close" } });
  expect(readFileSync(file("daemon.log"), "utf8")).not.toContain(token);
});

test("a body is read whether it states its length, comes in chunks or is left out, as by curl -X POST", async () => {
  const { client, job, discovery } = await serving();
  const { port, token } = discovery();
  const chunks = 'Transfer-Encoding: chunked\r\n\r\n1\r\n{\r\nc\r\n"graceMs":0}\r\n0\r\n\r\n';
  for (const rest of ["\r\n", "Content-Length: 0\r\n\r\n", "Content-Length: 2\r\n\r\n{}", chunks]) {
    const { id } = await client.run(job("exec sleep 600"));
    const socket = connect(port, "127.0.0.1");
    const headers = `Host: localhost\r\nAuthorization: Bearer ${token}\r\nConnection: close`;
    socket.write(`POST /v1/sessions/${id}/stop HTTP/1.1\r\n${headers}\r\n${rest}`);
    expect(await text(socket), rest).toMatch(/^HTTP\S+ 200 .*"verdict":"stopped"/s);
  }
});

test("the page needs no token, has a strict policy, and no path leads out of its folder", async () => {
  const { ask } = await serving();
  const page = await ask("/", { token: "" });
  expect(page).toMatchObject({ status: 200, body: expect.stringContaining("<title>") });
  const directives = page.headers["content-security-policy"].split("; ");
  expect(directives[0]).toBe("default-src 'none'");
  expect(directives.filter((directive) => directive.includes("unsafe"))).toEqual(["style-src 'self' 'unsafe-inline'"]);
  for (const path of ["/sessions/abc", "/../package.json", "/%2e%2e%2fpackage.json"])
    expect((await ask(path)).body).toBe(page.body);
  const script = await ask(/src="([^"]+\.js)"/.exec(page.body)[1], { token: "" });
  expect(script.headers["content-type"]).toContain("javascript");
  for (const path of ["/assets/none.js", "/v1/none"]) expect((await ask(path)).status).toBe(404);
});

test("`web` uses xdg-open on a desktop, and still gives the address without it", async (context) => {
  needs(context, "linux");
  const { world } = setUp();
  const env = { DISPLAY: ":99", PATH: world.folder };
  const without = await world.cli(["web"], { env });
  expect(without).toMatchObject({ code: 0, stdout: expect.stringContaining("#code=") });
  expect(without.stderr).toContain("Cannot open a browser");

  const opened = join(world.folder, "opened");
  writeFileSync(join(world.folder, "xdg-open"), `#!/bin/sh\necho "$@" > ${opened}\n`, { mode: 0o755 });
  await world.cli(["web"], { env });
  const page = await until("the browser to open", () => existsSync(opened) && readFileSync(opened, "utf8").trim());
  expect(page).toBe(join(world.home, "daemon", "sign-in.html"));
});

test("`web` signs a browser in once, through a private file, to a lasting token that cannot start commands", async () => {
  const { world, options, job, client } = setUp();
  const [BROWSER, opened] = [join(world.folder, "browser"), join(world.folder, "opened")];
  writeFileSync(BROWSER, `#!/bin/sh\necho "$@" > ${opened}.draft; mv ${opened}.draft ${opened}\n`);
  chmodSync(BROWSER, 0o755);
  const { stdout } = await world.cli(["web"], { env: { BROWSER } });
  await until("the browser to open", () => existsSync(opened));
  const page = fileURLToPath(readFileSync(opened, "utf8").trim());
  expect(statSync(page).mode & 0o077).toBe(0);

  const url = new URL(stdout).origin;
  const code = codeIn(readFileSync(page, "utf8"));
  const token = await signIn(url, code);
  await expect(signIn(url, code)).rejects.toMatchObject({ status: 401, code: "UNAUTHORIZED" });
  expect(await signIn(url, codeIn(stdout))).toBe(token);

  await restartDaemon(options);
  const dashboard = createClient({ url, token });
  await expect(dashboard.run(job("true"))).rejects.toMatchObject({ status: 403 });
  await expect(dashboard.createSignInCode()).rejects.toMatchObject({ status: 403 });
  const { id } = await client.run(job("exec sleep 300"));
  expect((await dashboard.stop(id)).verdict).toBe("stopped");
});

test("a sign-in code expires", () => {
  const credentials = new Credentials(join(setUp().world.folder, "token"));
  const { code, expiresAt } = credentials.issueCode();
  const clock = vi.spyOn(Date, "now").mockReturnValue(expiresAt);
  onTestFinished(() => clock.mockRestore());
  expect(() => credentials.redeem(code)).toThrow(/expired/);
});
