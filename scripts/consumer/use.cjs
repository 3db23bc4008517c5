// What a program does with the portable libraries, however it loaded them. It throws if a result is wrong.
const same = (found, wanted) => {
  if (JSON.stringify(found) !== JSON.stringify(wanted))
    throw new Error(`Expected ${JSON.stringify(wanted)}, found ${JSON.stringify(found)}`);
};

module.exports = async ({ addrs, config, engine, evaluator, hcl2json, providers, refactor, state, values }) => {
  same(await hcl2json.parse("a.tf", "a { b = c }"), { a: [{ b: "${c}" }] });
  const editor = new refactor.ModuleEditor({ "main.tf": 'resource "terraform_data" "a" { input = sha1("é") }' });
  const files = editor.rename("terraform_data.a", "b").changedFiles;

  // One call for each library that is loaded on demand.
  const calls = `[regex("b+", "abbc"), yamldecode("a: 1").a, substr(sha256(""), 0, 4), substr(md5(""), 0, 4),
    base64gunzip(base64gzip("x")), length(bcrypt("x", 4)), nonsensitive(key)]`;
  same(evaluator.evaluate(calls, { key: new values.Marked("k") }, { impure: true }).value, [
    "bb",
    1,
    "e3b0",
    "d41d",
    "x",
    60,
    "k",
  ]);

  const { tree } = await config.loadConfiguration({
    loader: config.loaderFromFiles(files),
    given: new Map(),
    workspace: "default",
  });
  const pool = providers.inProcessPool(new Map([[addrs.BUILT_IN_PROVIDER, providers.builtInProvider({})]]));
  const environment = { tree, workspace: "default", providers: pool };
  const planned = await engine.plan(environment, { state: new state.State(), inputs: new Map() });
  const applied = await engine.apply(environment, { plan: planned.plan });
  same([...applied.state.instances.keys()], ["terraform_data.b"]);
};
