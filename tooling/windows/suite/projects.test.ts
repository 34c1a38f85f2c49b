import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { freePort, UNDER_WINE, until } from "@lifesign/testkit";
import { expect, test } from "vitest";
import { User } from "../src/user.js";

test("`up` runs a step and a server, and knows the project in any case", async () => {
  const user = new User();
  const port = await freePort();
  const cwd = join(user.folder, "My Shop");
  // A port counts only if it is the job's, and Wine does not tell whose it is.
  const readiness = UNDER_WINE ? 'readyLog = "listening"' : `readyHttp = "http://127.0.0.1:${port}/"`;
  mkdirSync(join(cwd, ".git"), { recursive: true });
  user.write("My Shop/tools/build.cmd", "@echo built %1\r\n");
  user.write("My Shop/src/deep/page.txt", "first");
  user.write(
    "My Shop/web.js",
    `const page = require("fs").readFileSync("src/deep/page.txt");
    require("http").createServer((_, response) => response.end(page)).listen(process.env.PORT, "127.0.0.1", () => console.log("listening"))`,
  );
  user.write(
    "My Shop/lifesign.toml",
    `[env]
    PATH = 'tools;\${PATH}'
    PORT = "${port}"
    [services.build]
    command = "build once && echo done"
    [services.web]
    command = ["node", "web.js"]
    dependsOn = ["build"]
    ${readiness}`,
  );
  const up = await user.cli(["up"], { cwd });
  expect(up.code, up.stderr).toBe(0);
  const page = () =>
    fetch(`http://127.0.0.1:${port}`).then(
      (response) => response.text(),
      () => "",
    );
  expect(await page()).toBe("first");
  expect(await user.ok("logs", "build")).toMatch(/^built once\s+done\s+$/);

  const shouted = { cwd: cwd.toUpperCase() };
  expect((await user.cli(["exec", "--", "build", "a&b"], shouted)).stdout).toBe('built "a&b"\r\n');
  const { sessions } = JSON.parse((await user.cli(["ls", "--project", ".", "--json"], shouted)).stdout);
  expect(sessions).toContainEqual(expect.objectContaining({ name: "web", state: "running", project: cwd }));
  expect((await user.cli(["down"], shouted)).code).toBe(0);
  expect(await page()).toBe("");
});

test("a queue runs a list through cmd.exe, with each item as text", async () => {
  const user = new User();
  user.write("make.js", 'require("fs").writeFileSync("out/" + process.argv[2], "")');
  mkdirSync(join(user.folder, "out"));
  const each = (input) => user.cli(["run", "--queue", "q", "--each", "-", "--shell", "node make.js"], { input });
  expect((await each("a & b\r\n(c)^\r\n")).code).toBe(0);
  expect((await each("%PATH%\n")).stderr).toContain('cmd.exe cannot take "%PATH%" as text');
  await user.ok("wait", "--queue", "q");
  expect(readdirSync(join(user.folder, "out")).sort()).toEqual(["(c)^", "a & b"]);
});

test("a change to a watched file runs a job again", async () => {
  const user = new User();
  user.write("src/deep/page.txt", "1");
  await user.ok("daemon", "start");
  await user.run(
    'fs.writeFileSync("seen", fs.readFileSync("src/deep/page.txt"))',
    "--name",
    "copy",
    "--watch",
    "src\\**\\*.txt",
  );
  expect(await user.pidIn("seen")).toBe(1);
  await user.reaches("copy", { state: "queued" });
  user.write("src/deep/page.txt", "2");
  await until("the next run", () => readFileSync(join(user.folder, "seen"), "utf8") === "2", 60_000);
});
