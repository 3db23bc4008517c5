import { didYouMean } from "@terrace/diagnostics";
import {
  type CallContext,
  callFunction,
  type FunctionDefinition,
  FunctionError,
  findFunction,
  functionNames,
} from "@terrace/functions";
import type { CallExpression } from "@terrace/parser";
import { deepSize, Value } from "@terrace/values";
import { checkCount, parameterName, reportFunctionError, spreadArguments } from "./arguments.ts";
import { refusalInTemplate, renderTemplate } from "./render-template.ts";
import { evaluateEach, type Prepare, type Prepared, type Run } from "./run.ts";
import type { Scope } from "./scope.ts";
import { specialForm } from "./special-forms.ts";

/** From this many values in an argument, a call's result is kept in case the next call is the same. */
const WORTH_REMEMBERING = 32;

export function prepareCall(node: CallExpression, prepare: Prepare): Prepared {
  const name = node.name.startsWith("core::") ? node.name.slice("core::".length) : node.name;
  const prepared = node.args.map(prepare);
  const special = specialForm(name);
  const builtIn = special ? undefined : findFunction(node.name);
  // Each of n instances often calls keys or toset on the same n values. Of those that take collections, only this reads files.
  const remembers = name !== "templatefile";
  let last: { readonly args: readonly Value[]; readonly result: Value } | undefined;

  return (run) => {
    const { scope } = run;
    if (!scope)
      return run.fail(
        "Function calls not allowed",
        "Only a constant can be used here, so no function can be called.",
        node,
      );
    const refusal = run.renderer && refusalInTemplate(run.renderer, name);
    if (refusal) return run.fail("Error in function call", refusal, node.nameRange);
    const definition = scope.findFunction?.(node.name) ?? builtIn;
    if (!definition && !special) return unknownFunction(run, node);
    const spread = node.expandsLast ? spreadArguments(run, node, prepared) : prepared;
    if (!spread || !definition) return (spread && special?.(run, node, spread)) ?? Value.unknown();
    const { params, variadic } = definition;
    if (spread.length < params.length || (spread.length > params.length && !variadic)) {
      const names = params.map((parameter) => parameter.name);
      if (!checkCount(run, node, names, variadic !== undefined, spread.length)) return Value.unknown();
    }
    const start = run.problems.length;
    const args = evaluateEach(spread, run);
    if (run.problems.length > start) return Value.unknown();
    if (last && definition === builtIn && areSame(last.args, args)) return last.result;
    try {
      run.callContext ??= callContextOf(run, scope);
      const result = callFunction(definition, args, run.callContext);
      if (definition === builtIn && remembers && args.some(isLarge)) last = { args, result };
      return result;
    } catch (thrown) {
      return callFailed(run, node, definition, thrown);
    }
  };
}

const isLarge = (value: Value): boolean => deepSize(value) >= WORTH_REMEMBERING;

const areSame = (some: readonly Value[], others: readonly Value[]): boolean =>
  some.length === others.length && some.every((value, at) => value === others[at]);

function callContextOf(run: Run, scope: Scope): CallContext {
  const { host, impure, planTime } = scope.context;
  return {
    host,
    impure,
    planTime,
    renderTemplate: (text, filename, variables) =>
      renderTemplate(scope, "templatefile", { name: filename, text }, variables, run.prepare),
  };
}

function callFailed(run: Run, node: CallExpression, definition: FunctionDefinition, thrown: unknown): Value {
  if (!(thrown instanceof FunctionError)) throw thrown;
  const { argument } = thrown;
  return reportFunctionError(
    run,
    node,
    thrown,
    argument === undefined ? "" : parameterName(definition, argument),
    definition,
  );
}

function unknownFunction(run: Run, { name, nameRange }: CallExpression): Value {
  if (!name.startsWith("provider::")) {
    return run.fail(
      "Call to unknown function",
      () => `There is no function "${name}".${didYouMean(name, functionNames())}`,
      nameRange,
    );
  }
  const detail = `There is no function "${name}". Check its name, and that this module lists the provider in required_providers.`;
  return run.fail("Unknown provider function", detail, nameRange);
}
