import type { ProjectEvent, TestEvent } from "@terrace/project";
import { loadTestMessages } from "@terrace/project/internal";
import { printable } from "@terrace/render/style";
import { parallelismFlags, testDirectoryFlags, variableFlags } from "../arguments/common-flags.ts";
import { flag } from "../arguments/flags.ts";
import { defineCommand } from "../command.ts";
import { projectOf } from "../project.ts";

const isTestEvent = (event: ProjectEvent): event is TestEvent => event.type.startsWith("test_");

export const test = defineCommand({
  description: "A run makes real objects unless its providers are mocked. They are destroyed after each file.",
  streamsJson: true,
  flags: {
    filter: flag.list("FILE", "Run only this test file. May be repeated."),
    ...testDirectoryFlags,
    verbose: flag.switch("Show the plan or the state after each run."),
    json: flag.switch("Print a stream of JSON events."),
    "junit-xml": flag.text("FILE", "Write a report in JUnit's format."),
    coverage: flag.switch("List the resources, conditional results and validations that no run reached."),
    lcov: flag.text("FILE", "The same as -coverage, and write an lcov tracefile."),
    watch: flag.switch("After each edit, run the files that it affects."),
    cleanup: flag.switch("Run no test, but destroy what earlier tests left behind."),
    ...parallelismFlags,
    ...variableFlags,
  },

  async run(context, flags) {
    const { view } = context;
    const { testMessageOf } = await loadTestMessages();
    function onEvent(event: ProjectEvent): void {
      if (event.type === "log") view.say(printable(event.message));
      if (!isTestEvent(event)) return;
      const { text, isQuiet, content, about, diagnostics = [] } = testMessageOf(event, view.paint);
      if (text !== undefined && (view.json || !isQuiet))
        view.say(text, { ...about, [event.type]: content, type: event.type });
      // A cleanup of its own ends with all of its errors.
      if (!flags.cleanup) view.report(diagnostics, about);
    }
    const { status } = await projectOf(context, flags, { onEvent }).test({
      filters: flags.filter,
      testDirectory: flags["test-directory"] || undefined,
      verbose: flags.verbose,
      junitXml: flags["junit-xml"] || undefined,
      coverage: flags.coverage,
      lcov: flags.lcov || undefined,
      watch: flags.watch,
      cleanup: flags.cleanup,
    });
    return status === "fail" || status === "error" ? 1 : 0;
  },
});
