import { chmodSync, copyFileSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { filesContaining, Receiver } from "@lifesign/testkit";
import { expect, test } from "vitest";
import { Cluster } from "../src/cluster.js";
import { eventually } from "../src/eventually.js";

const POLICY = 'namespace "team" { capabilities = ["list-jobs", "read-job", "submit-job", "read-fs"] }';

const cluster = new Cluster({
  clients: ["one"],
  prepare(cluster, role) {
    const file = (name) => join(cluster.folder, `${name}.pem`);
    if (role === "server") {
      cluster.nomad("tls", "ca", "create");
      for (const kind of ["-server", "-client", "-cli"]) cluster.nomad("tls", "cert", "create", kind);
      for (const kind of ["server", "client"]) chmodSync(file(`global-${kind}-nomad-key`), 0o644);
      cluster.env = {
        NOMAD_ADDR: "https://127.0.0.1:4646",
        NOMAD_CACERT: file("nomad-agent-ca"),
        NOMAD_CLIENT_CERT: file("global-cli-nomad"),
        NOMAD_CLIENT_KEY: file("global-cli-nomad-key"),
      };
    }
    const files = { ca_file: file("nomad-agent-ca"), cert_file: file(`global-${role}-nomad`) };
    const tls = { http: true, rpc: true, verify_https_client: true, key_file: file(`global-${role}-nomad-key`) };
    return { acl: { enabled: true }, tls: { ...tls, ...files } };
  },
  async bootstrap(cluster) {
    await eventually("a leader", () => readFileSync(`${cluster.server.data}.log`).includes("initialized keyring"));
    cluster.env.NOMAD_TOKEN = JSON.parse(cluster.nomad("acl", "bootstrap", "-json")).SecretID;
    writeFileSync(join(cluster.folder, "team.hcl"), POLICY);
    cluster.nomad("namespace", "apply", "team");
    cluster.nomad("acl", "policy", "apply", "team", "team.hcl");
  },
});

const newToken = (policy = "team") => JSON.parse(cluster.nomad("acl", "token", "create", "-policy", policy, "-json"));
const member = ({ SecretID } = newToken()) =>
  cluster.user({ ...cluster.env, NOMAD_TOKEN: SecretID, NOMAD_NAMESPACE: "team", NOMAD_REGION: "global" });

test("a job runs in its namespace with the documented policy, and the token is kept only while it is needed", async () => {
  const [user, gate] = [member(), cluster.gate()];
  // The daemon is older than the token, and from a shell that knows nothing of Nomad.
  const bare = {
    env: Object.fromEntries(Object.keys(user.env).flatMap((name) => (/^NOMAD/.test(name) ? [[name]] : []))),
  };
  await user.cli(["daemon", "start"], bare);
  const id = await user.submit(gate.script);
  const session = await user.sees(id, { state: "running" });
  expect(session.nomad).toMatchObject({ address: "https://127.0.0.1:4646", region: "global", namespace: "team" });
  expect(cluster.api(`/v1/job/lifesign-${id}?namespace=team`).Type).toBe("batch");
  expect(JSON.parse((await user.cli(["show", id, "--json"], bare)).stdout).state).toBe("running");

  const sealed = () => cluster.api(`/v1/job/lifesign-${id}?namespace=team`).Name.endsWith("-begun");
  await eventually("the daemon to seal it", sealed);

  const token = user.env.NOMAD_TOKEN;
  expect(JSON.stringify(session)).not.toContain(token);
  const holders = filesContaining(user.home, token);
  expect(holders.map((path) => relative(user.home, path))).toEqual([expect.stringMatching(/^nomad\/access\//)]);
  expect(statSync(holders[0]).mode & 0o777).toBe(0o600);

  await gate.open();
  await eventually("the daemon to finish", () => readdirSync(join(user.home, "nomad/access")).length === 0);
  expect(filesContaining(user.home, token)).toEqual([]);
  expect(await user.cli(["logs", id], bare)).toMatchObject({ code: 0, stdout: "before\nafter\n" });
});

test("a refused token gives unknown, and a new one mends that, for the daemon too", async () => {
  const token = newToken();
  const [user, gate] = [member(token), cluster.gate()];
  const id = await user.submit(gate.script);
  await user.sees(id, { state: "running" });
  cluster.nomad("acl", "token", "delete", token.AccessorID);
  const session = await user.sees(id, { state: "unknown", reason: /refused the token/ });
  expect(JSON.stringify(session)).not.toContain(token.SecretID);
  expect((await user.cli(["stop", id])).code).toBe(3);
  expect((await user.cli(["ls", "--on", "nomad"])).code).toBe(3);
  expect((await user.cli(["run", "--on", "nomad", "--", "true"])).code).toBe(1);

  user.env.NOMAD_TOKEN = newToken().SecretID;
  await user.sees(id, { state: "running" });
  await gate.open();
  await eventually("the daemon to finish", () => readdirSync(join(user.home, "nomad/owed")).length === 0);
  await user.sees(id, { exitCode: 7 });
});

test("a token goes only to the address that it was given for", async () => {
  const [user, gate, elsewhere] = [member(), cluster.gate(), await Receiver.start()];
  const id = await user.submit(gate.script);
  await user.sees(id, { state: "running" });
  const env = { NOMAD_ADDR: elsewhere.url, NOMAD_TOKEN: "for-another-cluster" };
  expect(JSON.parse((await user.cli(["show", id, "--json"], { env })).stdout).state).toBe("running");
  expect(elsewhere.requests).toEqual([]);
  await user.cli(["stop", id]);
  await user.sees(id, { state: "ended" });
  expect(cluster.api(`/v1/job/lifesign-${id}?namespace=team`).Stop).toBe(true);
});

test("each TLS variable is honoured, and so are the region and the namespace", async () => {
  const user = member();
  const authorities = join(user.folder, "authorities");
  mkdirSync(authorities);
  copyFileSync(cluster.env.NOMAD_CACERT, join(authorities, "ca.pem"));
  for (const [env, code, said] of [
    [{}, 0, ""],
    [{ NOMAD_CACERT: "" }, 3, "certificate"],
    [{ NOMAD_CACERT: "", NOMAD_CAPATH: authorities }, 0, ""],
    [{ NOMAD_CACERT: "", NOMAD_SKIP_VERIFY: "true" }, 0, ""],
    [{ NOMAD_CACERT: "", NOMAD_SKIP_VERIFY: "false" }, 3, "certificate"],
    [{ NOMAD_CACERT: "/nowhere.pem" }, 2, "Cannot use the TLS files"],
    [{ NOMAD_TLS_SERVER_NAME: "server.global.nomad" }, 0, ""],
    [{ NOMAD_TLS_SERVER_NAME: "other.example" }, 3, "does not match"],
    [{ NOMAD_CLIENT_CERT: "", NOMAD_CLIENT_KEY: "" }, 3, "cannot be reached"],
    [{ NOMAD_CLIENT_KEY: "" }, 2, "Set both"],
    [{ NOMAD_TOKEN: "" }, 3, "wants a token"],
    [{ NOMAD_REGION: "mars" }, 3, "No path to region"],
    [{ NOMAD_NAMESPACE: "default" }, 3, "refused the token"],
  ]) {
    const result = await user.cli(["ls", "--on", "nomad"], { env });
    expect.soft(result, JSON.stringify(env)).toMatchObject({ code, stderr: expect.stringContaining(said) });
  }
});

test("a token that lacks a capability is refused, and is never shown an empty list", async () => {
  const [user, gate] = [member(), cluster.gate()];
  const id = await user.submit(gate.script);
  await user.sees(id, { state: "running" });
  expect(await user.cli(["signal", id, "HUP"])).toMatchObject({ stderr: expect.stringContaining("alloc-lifecycle") });
  for (const only of ["list-jobs", "read-job"]) {
    writeFileSync(join(cluster.folder, "only.hcl"), `namespace "team" { capabilities = ["${only}"] }`);
    cluster.nomad("acl", "policy", "apply", only, "only.hcl");
    const env = { NOMAD_TOKEN: newToken(only).SecretID };
    const { state, reason } = JSON.parse((await user.cli(["show", id, "--json"], { env })).stdout);
    expect([state, reason], only).toEqual(["unknown", expect.stringContaining("refused the token")]);
  }
  await gate.open();
  await user.sees(id, { exitCode: 7 });

  await user.submit("true", "--name", "yearly", "--cron", "@yearly", "--timezone", "UTC");
  await user.sees((await user.json("restart", "yearly")).id, { outcome: "succeeded" });
  await user.ok("stop", "yearly");
});

test("a job that Nomad refuses is not-started, with its reason", async () => {
  const user = cluster.user({ ...cluster.env, NOMAD_NAMESPACE: "missing" });
  const refused = await user.cli(["run", "--on", "nomad", "--name", "refused", "--", "true"]);
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining('nonexistent namespace "missing"') });
  await user.sees("refused", { outcome: "not-started", reason: /nonexistent namespace/ });
});
