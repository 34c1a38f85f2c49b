import { readFileSync, statSync } from "node:fs";
import { getPriority } from "node:os";
import { needs } from "@lifesign/testkit";
import { describe, expect, test } from "vitest";
import { KEEPERS, Rig } from "../rig.js";

const SHOW = "umask; nice; ulimit -Sn; ulimit -Hn; ulimit -St";
/** Without these capabilities even root can neither lower a niceness nor raise a hard limit. */
const UNPRIVILEGED = process.getuid() === 0 ? ["setpriv", "--bounding-set", "-sys_nice,-sys_resource"] : [];
const under = (setup) => ["bash", "-c", `${setup}; exec "$@"`, "-"];

describe.each(KEEPERS)("the %s keeper", (kind) => {
  test("gives the command the conditions that were asked for, and takes none of them itself", async (context) => {
    needs(context, "linux");
    const rig = new Rig(context, kind);
    const conditions = { umask: 0o277, nice: 19, limits: { nofile: "64:128", cpu: "900:unlimited" } };
    const job = await rig.start(`{ ${SHOW}; } > shown; echo $$ > ready; exec sleep 600`, { conditions });
    await rig.pidIn("ready");
    expect(readFileSync(rig.path("shown"), "utf8")).toBe("0277\n19\n64\n128\n900\n");
    expect(rig.supervisor.get(job.id).conditions).toMatchObject(conditions);
    expect(rig.supervisor.observe(job).report).not.toHaveProperty("unrestored");
    expect(getPriority(job.keeper.pid)).toBeLessThanOrEqual(getPriority());
    expect(readFileSync(`/proc/${job.keeper.pid}/limits`, "utf8")).not.toMatch(/open files +64 /);
    expect(statSync(rig.path("jobs", job.id, "state.json")).mode & 0o777).toBe(0o600);
  });

  test("passes on its caller's conditions, and records them", async (context) => {
    needs(context, "linux");
    const rig = new Rig(context, kind);
    const caller = [...under("umask 027; ulimit -n 500; ulimit -St 800"), "nice", "-n", "40"];
    const job = await rig.outside([...caller, ...rig.caller("start", rig.recipe(SHOW))]);
    await rig.end(job);
    expect(String(await rig.bytes(job, "stdout"))).toBe("0027\n19\n500\n500\n800\n");
    expect(job.conditions).toMatchObject({ umask: 0o27, nice: 19, limits: { nofile: "500:500" } });
  });

  test("runs under the nearest conditions that it may set, and says which it could not", async (context) => {
    needs(context, "linux");
    const rig = new Rig(context, kind);
    const conditions = { nice: 5, limits: { nofile: "400:600", cpu: "700:700" } };
    const caller = [...under("ulimit -n 500"), "nice", "-n", "40", ...UNPRIVILEGED];
    const job = await rig.outside([...caller, ...rig.caller("start", rig.recipe(SHOW, { conditions }))]);
    expect((await rig.end(job)).unrestored.toSorted()).toEqual(["limit.nofile", "nice"]);
    expect(String(await rig.bytes(job, "stdout"))).toMatch(/\n19\n400\n500\n700\n$/);
  });

  test("fails the start of a missing program also when it has limits to set", async (context) => {
    const start = new Rig(context, kind).start(["no-such-program"], { conditions: { limits: { nofile: "64:64" } } });
    await expect(start).rejects.toMatchObject({ startError: { step: "exec", code: "ENOENT" } });
  });

  test("keeps all output of a job whose caller limits the size of files", async (context) => {
    const rig = new Rig(context, kind);
    const start = rig.caller("start", rig.recipe("ulimit -Sf >&2; head -c 300000 /dev/zero"));
    const job = await rig.outside([...under("ulimit -Sf 16"), ...start]);
    expect((await rig.end(job)).exit.code).toBe(0);
    expect((await rig.bytes(job, "stdout")).length).toBe(300_000);
    expect(String(await rig.bytes(job, "stderr"))).not.toBe("unlimited\n");
  });
});
