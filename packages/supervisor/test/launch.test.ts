import { existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { readProcLimits, readShellLimits } from "@lifesign/internal/resource-limits";
import { needs } from "@lifesign/testkit";
import { expect, test } from "vitest";
import { Rig } from "./rig.js";

const inShell = (rig, setup, options) => ["bash", "-c", `${setup}; exec "$@"`, "-", ...rig.caller("prepare", options)];

test("a job's folder is spelled as the caller's shell spells it", async (context) => {
  const rig = new Rig(context);
  mkdirSync(rig.path("releases", "1", "web"), { recursive: true });
  mkdirSync(rig.path("releases", "shared"));
  symlinkSync("releases/1", rig.path("current"));
  const folderOf = async (setup, cwd) => (await rig.outside(inShell(rig, setup, { command: ["true"], cwd }))).cwd;
  expect(await folderOf("cd current")).toBe(rig.path("current"));
  expect(await folderOf("cd current", "web")).toBe(rig.path("current", "web"));
  expect(await folderOf("cd current", "../shared")).toBe(rig.path("releases", "shared"));
  expect(await folderOf("cd current; export PWD=/")).toBe(rig.path("releases", "1"));
});

test.for([
  ["a variable's value", `export ODD=$'secret\\xe9'`, "The variable ODD is not UTF-8"],
  ["a variable's name", `set -- env $'A\\xe9=1' "$@"`, "is not UTF-8"],
  ["the folder", `mkdir $'caf\\xe9'; cd $'caf\\xe9'`, "The path of the folder"],
])("a start is refused if %s is not UTF-8", async ([, setup, message], context) => {
  const rig = new Rig(context);
  const { stderr } = await rig.outside(inShell(rig, setup, { command: ["true"] })).catch((error) => error);
  expect(stderr).toContain(message);
  expect(stderr).not.toContain("secret");
});

test("a real U+FFFD is passed on, and a variable that is not UTF-8 does no harm unless it is", async (context) => {
  const rig = new Rig(context);
  const options = { command: ["echo", "\ufffd"], env: { ODD: "\ufffd" } };
  expect(await rig.outside(inShell(rig, `export ODD=$'x\\xe9'`, options))).toMatchObject(options);
});

test.for([
  { command: ["echo", "\ud83d"] },
  { env: { HALF: "\udc00" } },
  { conditions: { umask: 0o1000 } },
  { conditions: { nice: 20 } },
  { conditions: { priority: 1 } },
  { conditions: { limits: { files: "1:1" } } },
  { conditions: { limits: { nofile: "2:1" } } },
])("%j is refused", async (options, context) => {
  await expect(new Rig(context).start("true", options)).rejects.toMatchObject({ code: "INVALID_OPTION" });
});

test("a shell reports the same limits as /proc", (context) => {
  needs(context, "linux");
  expect(Object.keys(readShellLimits())).toHaveLength(7);
  expect(readProcLimits("self")).toMatchObject(readShellLimits());
});

test("beforeStart is awaited before the command runs, and starts nothing if it rejects", async (context) => {
  const rig = new Rig(context);
  const refuse = () => Promise.reject(new Error("the old job survived"));
  await expect(rig.start("touch ran", { beforeStart: refuse })).rejects.toThrow("survived");
  expect([existsSync(rig.path("ran")), readdirSync(rig.path("jobs"))]).toEqual([false, []]);

  const { job, stdout } = await rig.run("cat note", {
    beforeStart: async () => writeFileSync(rig.path("note"), "first"),
  });
  expect(stdout).toBe("first");
  expect(readdirSync(rig.path("jobs", job.id))).not.toContain("start.reserve");
});

test.for([
  [["no-such-program"], ".", { step: "exec", code: "ENOENT" }],
  [["./plain"], ".", { step: "exec", code: "EACCES" }],
  [["true"], "nowhere", { step: "cwd", code: "ENOENT" }],
])("checkStart foresees that %j cannot start in %s", ([command, cwd, startError], context) => {
  const rig = new Rig(context);
  writeFileSync(rig.path("plain"), "");
  const check = () => rig.supervisor.checkStart(rig.recipe(command, { cwd: rig.path(cwd) }));
  expect(check).toThrow(expect.objectContaining({ code: "START_FAILED", startError }));
});
