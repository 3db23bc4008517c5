import { encodeState } from "@terrace/state";
import { describe, expect, test } from "vitest";
import { folder, summaryOf } from "./folder.js";

const PAIR = 'resource "terraform_data" "a" {}\nresource "terraform_data" "b" { count = 2 }';
const [A, B] = ["terraform_data.a", "terraform_data.b"];

async function applied(text = PAIR) {
  const box = await folder(text);
  await box.project.apply();
  return { ...box, ...box.project };
}

test("before the first apply there is no state", async () => {
  const { project } = await folder(PAIR);
  expect((await project.state.read()).exists).toBe(false);
  expect((await project.outputs()).outputs).toEqual({});
  expect(await summaryOf(project.state.list())).toBe("No state file was found");
});

test("instances are listed, moved and forgotten", async () => {
  const { state, names } = await applied();
  expect((await state.list({ within: [B] })).addresses).toEqual([`${B}[0]`, `${B}[1]`]);
  await state.move(A, "terraform_data.c", { dryRun: true });
  await state.remove([B], { dryRun: true });
  expect(await summaryOf(state.move(A, `${B}[0]`))).toMatch(/target|destination/i);
  expect(await names()).toEqual(["a", "b[0]", "b[1]"]);
  await state.move(A, "terraform_data.c");
  expect(await state.remove([`${B}[0]`, A])).toMatchObject({
    removed: [`${B}[0]`],
    diagnostics: [{ summary: "Nothing to remove" }],
  });
  expect(await names()).toEqual(["b[1]", "c"]);
});

test("a push may not undo newer work, unless forced", async () => {
  const { state, names } = await applied();
  const old = (await state.read()).state;
  await state.remove([B]);
  await expect(state.push(old)).rejects.toThrow("Its serial is");
  await expect(state.push(encodeState(old).replace(old.lineage, "other"))).rejects.toThrow("unrelated");
  expect(await names()).toEqual(["a"]);
  await state.push(old, { force: true });
  expect(await names()).toEqual(["a", "b[0]", "b[1]"]);
});

test("a taint makes the next plan replace the object, until it is taken back", async () => {
  const { state, plan } = await applied();
  await state.taint(A);
  expect((await plan()).plan.changes).toMatchObject([{ address: A, reason: "replace_because_tainted" }]);
  await state.untaint(A);
  expect((await plan()).plan.changes).toEqual([]);
  expect(await summaryOf(state.untaint(A))).toBe("Resource instance is not tainted");
  expect(await summaryOf(state.taint("a.b"))).toBe("No such resource instance");
  expect((await state.taint("a.b", { allowMissing: true })).found).toBe(false);
});

test("a provider is replaced only if that is approved", async () => {
  const { state, read } = await applied();
  const route = ["terraform.io/builtin/terraform", "example.com/acme/terraform"];
  expect(await summaryOf(state.replaceProvider(...route, { approve: () => false }))).toBe("Nothing was changed");
  expect(read("terraform.tfstate")).not.toContain("acme");
  expect((await state.replaceProvider(...route)).resources).toEqual([A, B]);
  expect(read("terraform.tfstate")).toContain("acme");
});

describe("workspaces", () => {
  test("each have a state, and one with objects is not deleted lightly", async () => {
    const { workspaces, apply, names } = await applied();
    await workspaces.create("test");
    expect(await workspaces.list()).toMatchObject({ names: ["default", "test"], current: "test" });
    expect(await names()).toEqual([]);
    await apply();
    expect(await summaryOf(workspaces.delete("test"))).toMatch("active workspace");
    await workspaces.select("default");
    expect(await summaryOf(workspaces.delete("test"))).toBe("Workspace is not empty");
    expect((await workspaces.delete("test", { force: true })).diagnostics).toHaveLength(1);
    expect(await summaryOf(workspaces.select("test"))).toMatch("doesn't exist");
    expect((await workspaces.select("test", { create: true })).created).toBe(true);
  });

  test("of one folder are applied at once, by projects that name them", async () => {
    const { open, project } = await folder('output "name" { value = terraform.workspace }');
    const projects = await Promise.all(
      ["a", "b"].map((workspace) => open({ workspace, environment: { TF_WORKSPACE: "c" } })),
    );
    const results = await Promise.all(projects.map((each) => each.apply()));
    expect(results.map(({ outputs }) => outputs.name)).toEqual(["a", "b"]);
    expect(await summaryOf(projects[0].workspaces.select("b"))).toBe("The workspace is set by an option");
    expect((await project.workspaces.current()).name).toBe("default");
  });
});

describe("init", () => {
  const WITH_BACKEND = `${PAIR}\nterraform {\n  backend "local" {}\n}`;

  test("adds settings to the backend's block, and remembers them", async () => {
    const { project, has } = await folder({
      "main.tf": WITH_BACKEND,
      "a.tfbackend": 'path = "x"\nworkspace_dir = "all"',
    });
    expect(await summaryOf(project.plan())).toBe("Backend initialization required");
    await expect(project.init({ backendConfig: { paht: "x" } })).rejects.toThrow('Did you mean "path"?');
    await project.init({ backendConfig: { path: "prod.tfstate" }, backendConfigFiles: ["a.tfbackend"] });
    await project.init();
    await project.apply();
    await project.workspaces.create("b");
    expect(["prod.tfstate", "all/b", "x"].filter(has)).toEqual(["prod.tfstate", "all/b"]);
  });

  test("moves a state only when told to, and asks first", async () => {
    const { project, open, names } = await folder(WITH_BACKEND);
    await project.init({ backendConfig: { path: "old" } });
    await project.apply();
    const moving = { backendConfig: { path: "new" }, backendChange: "migrate" };
    expect(await summaryOf(project.init({ backendConfig: { path: "new" } }))).toBe("Backend configuration changed");
    expect(await summaryOf(project.init(moving))).toBe("The state was not migrated");
    const questions = [];
    await (await open({ ask: (question) => questions.push(question) && "yes" })).init(moving);
    expect(questions).toMatchObject([{ kind: "copy_state", workspace: "default", overwrites: false }]);
    expect(await names()).toHaveLength(3);
    await project.init({ backendConfig: { path: "third" }, backendChange: "reconfigure" });
    expect(await names()).toEqual([]);
  });

  test("leaves no state behind in silence when it reconfigures", async () => {
    const { project, write, names } = await folder('resource "terraform_data" "a" {}');
    await project.apply();
    write({ "backend.tf": 'terraform {\n backend "local" {}\n}' });
    const messages = [];
    const to = (path, backendChange) =>
      project.init({ backendConfig: { path }, backendChange, onEvent: ({ message }) => messages.push(message) });
    expect(await summaryOf(to("new", "reconfigure"))).toBe("The state was not migrated");
    await to("new", "reconfigure-force-copy");
    await to("new", "reconfigure");
    expect(await names()).toEqual(["a"]);
    expect(messages.join()).not.toContain("was not copied");
    await to("newer", "reconfigure-force-copy");
    expect(await names()).toEqual([]);
    expect(messages).toContain('The state in the earlier "local" backend was not copied, and stays there.');
  });

  test("says so if the folder is empty", async () => {
    const { project } = await folder();
    expect(await project.init()).toEqual({ empty: true, lockFile: "unchanged", diagnostics: [] });
  });
});
