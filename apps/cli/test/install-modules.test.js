import { chmodSync, readdirSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { TERRACE } from "../../../conformance/lib/engine.js";
import { MOTO } from "../../../conformance/lib/needs.js";
import { gitServer } from "./servers/git.js";
import { onLoopback, succeeded } from "./servers/project.js";
import { publishModule, zip } from "./servers/registry.js";

const calls = (sources) =>
  Object.entries(sources)
    .map(([name, source]) => `module "${name}" { source = "${source}" }\n`)
    .join("");
const installed = (box, path) => /"([^"]*)" }/.exec(box.read(`.terraform/modules/${path}/main.tf`))[1];

test("registry modules are fetched side by side and each once, through a proxy, with TF_TOKEN_*", async () => {
  const { site, project } = await onLoopback();
  site.token = "hunter2";
  // Neither archive is sent until both have been asked for.
  const held = [];
  for (const path of [publishModule(site, "a", "1.0.0"), publishModule(site, "b", "2.0.0")]) {
    const bytes = site.routes.get(path);
    site.routes.set(path, (_, response) => held.push(() => response.end(bytes)) === 2 && held.map((send) => send()));
  }
  const [a, b] = ["a", "b"].map((name) => `registry.invalid/acme/${name}/any`);
  const box = project(calls({ a, again: a, b }));
  const refused = await box.run("init", { TF_TOKEN_registry_invalid: "wrong-token" });
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining("401") });
  expect(refused.text).not.toContain("wrong-token");

  site.requests.length = 0;
  expect(await box.run("init", { TF_TOKEN_registry_invalid: "hunter2" })).toMatchObject(succeeded);
  expect(["a", "again", "b"].map((key) => installed(box, key))).toEqual(["1.0.0", "1.0.0", "2.0.0"]);
  expect([site.requests.length, site.count(/zip$/)]).toEqual([7, 2]);
  expect(site.requests.filter(({ path, authorization }) => path.endsWith("zip") && authorization)).toEqual([]);
  expect((await box.run("modules")).stdout).toContain(`├── "again"[${a}] 1.0.0\n└── "b"`);
});

test("a busy registry is asked again, and a helper's token does not follow a redirect to another host", async () => {
  const { home, site, anotherSite, project, configure } = await onLoopback();
  const [other, path, statuses] = [await anotherSite(), "/modules/acme/a/any/versions", [429, 503, 302]];
  for (const server of [site, other]) publishModule(server, "a", "1.0.0");
  site.token = "hunter2";
  const location = other.url.replace("127.0.0.1", "localhost") + path;
  site.routes.set(path, (_, response) => response.writeHead(statuses.shift(), { location }).end());
  const helper = ".terraform.d/plugins/terraform-credentials-vault";
  home.write({ [helper]: `#!/bin/sh\n[ "$2 $3" = "get ${site.host}" ] && echo "{\\"token\\":\\"$1\\"}"` });
  chmodSync(home.path(helper), 0o755);
  configure('credentials_helper "vault" { args = ["hunter2"] }');
  expect(await project(calls({ a: `${site.host}/acme/a/any` })).run("get")).toMatchObject(succeeded);
  expect(other.requests).toEqual([{ path, authorization: undefined }]);
});

test("an address with no host is fetched from OpenTofu's registry, and recorded under Terraform's", async () => {
  const { site, project, configure } = await onLoopback();
  site.routes.set("/modules/acme/a/any/1.0.0/download", { location: publishModule(site, "a", "1.0.0") });
  configure(`host "registry.opentofu.org" {\n services = { "modules.v1" = "${site.url}/modules/" }\n}`);
  const box = project(calls({ a: "acme/a/any" }));
  expect(await box.run("get", { TF_TOKEN_registry_terraform_io: "hunter2" })).toMatchObject(succeeded);
  expect(box.read(".terraform/modules/modules.json")).toContain('"registry.terraform.io/acme/a/any"');
  expect(site.requests.filter(({ authorization }) => authorization)).toEqual([]);
});

test("an upgrade that stalls or is killed replaces nothing, and one that succeeds replaces all", async () => {
  const { site, project } = await onLoopback();
  for (const name of ["a", "b"]) publishModule(site, name, "1.0.0");
  const box = project(calls({ a: `${site.host}/acme/a/any`, b: `${site.host}/acme/b/any` }));
  await box.run("init");
  const manifest = box.read(".terraform/modules/modules.json");
  const look = () => [installed(box, "a"), installed(box, "b"), box.read(".terraform/modules/modules.json")];
  publishModule(site, "a", "2.0.0", {
    "main.tf": 'output "v" { value = "2.0.0" }\nmodule "c" { source = file("${path.module}/where") }',
    where: "./new",
    "new/main.tf": "",
  });
  site.routes.set(publishModule(site, "b", "2.0.0"), (_, response) => response.write("PK"));

  const stalled = await box.run("init -upgrade", { TF_REGISTRY_CLIENT_TIMEOUT: "2", TF_REGISTRY_DISCOVERY_RETRY: "0" });
  expect(stalled).toMatchObject({ code: 1, stderr: expect.stringContaining("stalled") });
  expect(readdirSync(box.path(".terraform/modules"))).toEqual(["a", "b", "modules.json"]);
  const killed = box.start("init -upgrade");
  await killed.until("- a.c in");
  killed.child.kill("SIGKILL");
  await killed.done;
  expect(look()).toEqual(["1.0.0", "1.0.0", manifest]);

  publishModule(site, "b", "3.0.0");
  expect(await box.run("init -upgrade")).toMatchObject(succeeded);
  expect(look()).toEqual(["2.0.0", "3.0.0", expect.stringContaining('"Dir":".terraform/modules/a/new"')]);
});

test("archives: .netrc signs in, and one that is too large or leaves its folder is refused without its key", async () => {
  const { home, site, project } = await onLoopback();
  home.write({ ".netrc": "machine other login a password b\nmachine 127.0.0.1\n login me password pw" });
  site.routes.set("/page", Buffer.from('<meta name="terraform-get" content="/out.zip?key=hunter2">'));
  site.routes.set("/out.zip", zip({ "../out": "" }));
  site.routes.set("/big.zip", (_, response) => response.writeHead(200, { "content-length": 2 ** 31 }).write("PK"));
  site.routes.set("/link", (_, response) =>
    response.writeHead(200, { "x-terraform-get": "/big.zip?key=hunter2" }).end(),
  );
  const { text } = await project(
    calls({ a: `${site.url}/page`, b: `${site.url}/link`, c: "hg::https://registry.invalid/c" }),
  ).run("get");
  expect(text).toMatch(/leads out of the package.*limit of 1 GiB.*does not support hg/s);
  expect(text).not.toContain("hunter2");
  expect(site.requests[0].authorization).toBe(`Basic ${btoa("me:pw")}`);
});

test("git sources in every form, with one clone for each address", async () => {
  const { home, project } = await onLoopback();
  const git = await gitServer(home.path("git"));
  onTestFinished(git.close);
  home.write({
    ".gitconfig": `[url "${git.url}/"]\n insteadOf = https://github.com/\n insteadOf = https://bitbucket.org/`,
    // Stands for ssh: notes the key that it is given, and runs the command here.
    "ssh.sh": '[ "$1" = -i ] && cat "$2" >"$HOME/key"; for last; do :; done; exec sh -c "$last"',
  });
  const sources = {
    plain: `git::${git.url}/acme/net.git//sub`,
    github: "github.com/acme/net//sub?ref=v1",
    again: "github.com/acme/net/sub?ref=v1",
    bitbucket: "bitbucket.org/acme/net//sub?ref=v1&depth=1",
    scp: `git@host.invalid:${git.path}//sub?ref=v1`,
    ssh: `git::ssh://git@host.invalid${git.path}//sub?sshkey=${btoa("private")}`,
  };
  const box = project(calls(sources));
  const env = {
    GIT_ALLOW_PROTOCOL: "git:ssh",
    GIT_SSH_COMMAND: `sh ${home.path("ssh.sh")}`,
    GIT_SSH_VARIANT: "simple",
  };
  const result = await box.run("get", { ...env, GIT_DIR: "/nowhere" });
  expect(result).toMatchObject(succeeded);
  expect(Object.keys(sources).map((key) => installed(box, `${key}/sub`))).toEqual(["v2", "v1", "v1", "v1", "v1", "v2"]);
  expect([git.connections, home.read("key"), result.text.includes(btoa("private"))]).toEqual([3, "private", false]);
});

test("a source never becomes a git option or shell text", async () => {
  const { home, project } = await onLoopback();
  const git = await gitServer(home.path("git"));
  onTestFinished(git.close);
  const [mark, repository] = [home.path("mark"), `git::${git.url}/acme/net.git`];
  const box = project(
    calls({
      a: `${repository}?ref=--orphan=x`,
      b: `${repository}?depth=--upload-pack=x`,
      c: "git::ssh://-oProxyCommand=x/net.git",
      d: `git::ext::touch ${mark}`,
      e: `${repository}?ref=$(touch ${mark})`,
    }),
  );
  const { stderr } = await box.run("get", { GIT_ALLOW_PROTOCOL: "git" });
  expect(stderr).toMatch(/ref starts with a dash.*depth is not.*host starts with a dash.*not ext:.*checkout failed/s);
  expect(home.has("mark")).toBe(false);
});

test("-from-module copies a package's folder into an empty directory only", async () => {
  const { site, project } = await onLoopback();
  publishModule(site, "a", "1.0.0", {
    "main.tf": "",
    "ok/main.tf": calls({ b: "./b" }),
    "ok/b/main.tf": "",
    "up/main.tf": calls({ b: "../" }),
  });
  const [box, line] = [project(), `init -from-module=${site.host}/acme/a/any`];
  expect(await box.run(`${line}//ok`)).toMatchObject(succeeded);
  expect(readdirSync(box.path("."))).toEqual([".terraform", "b", "main.tf"]);
  expect((await box.run(line)).stderr).toContain("non-empty directory");
  expect((await project().run(`${line}//up`)).stderr).toContain("references parent directory");
});

test.runIf(process.platform === "linux")("a terminal shows progress, which is gone at the end", async () => {
  const { site, project } = await onLoopback();
  const box = project(calls({ a: site.url + publishModule(site, "a", "1.0.0") }));
  const { stdout } = await box.program("script", ["-qec", `${TERRACE} get`, "/dev/null"]);
  expect(stdout).toMatch(/Downloads: 0 done, 1 under way, \d+ B of \d+ B/);
  expect(stdout.split("\r\x1b[K").at(-1)).toBe("- a in .terraform/modules/a\r\n");
});

test.runIf(MOTO.isThere())("s3:: gets an archive or a prefix", async () => {
  const { project } = await onLoopback();
  const [endpoint, bucket] = [process.env.MOTO_URL, `modules-${process.pid}`];
  const objects = {
    "a b.zip": zip({ "main.tf": 'output "v" { value = "zip" }' }),
    "tree/main.tf": 'output "v" { value = "tree" }',
  };
  const box = project(
    calls({ a: `s3::https://s3.amazonaws.com/${bucket}/a b.zip`, b: `s3::${endpoint}/${bucket}/tree` }),
  );
  const put = (path, body) => fetch(`${endpoint}/${bucket}${path}`, { method: "PUT", body });
  await put("");
  for (const [key, body] of Object.entries(objects)) await put(`/${key}`, body);
  const env = { AWS_ENDPOINT_URL: endpoint, AWS_ACCESS_KEY_ID: "test", AWS_SECRET_ACCESS_KEY: "test" };
  expect(await box.run("get", env)).toMatchObject(succeeded);
  expect([installed(box, "a"), installed(box, "b")]).toEqual(["zip", "tree"]);
});
