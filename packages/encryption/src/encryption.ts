import type { Cipher } from "@terrace/backends";
import { type Diagnostic, DiagnosticError, didYouMean, error, hasErrors, warning } from "@terrace/diagnostics";
import { refuseUnknownOptions } from "@terrace/diagnostics/internal";
import { analyseBody, evaluateBody, evaluateExpression, type Scope } from "@terrace/evaluator";
import { type Body, type Expression, splitBody } from "@terrace/parser";
import { type BlockSchema, defineBlock } from "@terrace/schema";
import { type Surroundings, type SurroundingsOptions, surroundingsOf } from "@terrace/system";
import { isWhollyKnown, Numbers, Type, unmarkDeep } from "@terrace/values";
import { Arguments } from "./arguments.ts";
import { cipherOf, type Method } from "./cipher.ts";
import { awsKms } from "./keys/aws-kms.ts";
import { external } from "./keys/external.ts";
import type { KeyProviderKind } from "./keys/key-provider.ts";
import { KeySource } from "./keys/key-source.ts";
import { pbkdf2 } from "./keys/pbkdf2.ts";
import { invalid, type Part, partAt, readSettings, type Settings } from "./settings.ts";

/** What an `encryption` block's arguments see, and where its key providers run. */
export interface EncryptionOptions extends SurroundingsOptions {
  /** For variables and locals. Without it, only constants are allowed. */
  readonly scope?: Scope | undefined;
}

/**
 * The ciphers of one configuration. Each is undefined if that kind of file is not to be encrypted. Asking for one throws
 * `DiagnosticError` if its settings are wrong or weak, or if encryption is `enforced` and they allow plain text. No key is
 * made before it is used, and then only once.
 */
export interface Encryption {
  state(): Cipher | undefined;
  /** A plan holds the whole state, so without settings of its own it is written as the state is. */
  plan(): Cipher | undefined;
  /** For a `terraform_remote_state` data source, by its address. */
  remoteState(address: string): Cipher | undefined;
  readonly warnings: readonly Diagnostic[];
}

const PLAIN: Method = { address: "plain text", aad: Buffer.alloc(0) };
const ALIAS = "encrypted_metadata_alias";
const KEY_PROVIDERS: Readonly<Record<string, KeyProviderKind>> = { pbkdf2, external, aws_kms: awsKms };
const METHODS: Readonly<Record<string, BlockSchema>> = {
  aes_gcm: defineBlock({ aad: { type: Type.list(Type.number), optional: true } }),
  unencrypted: defineBlock({}),
};

/** A part's body in two: the reference to its key provider, if it takes one, and the arguments with their schema. */
function split({ address, type, body, range }: Part): {
  keys?: Expression | undefined;
  rest: Body;
  schema: BlockSchema;
  problems: Diagnostic[];
} {
  const isMethod = address.startsWith("method.");
  const types = Object.keys(isMethod ? METHODS : KEY_PROVIDERS);
  if (!types.includes(type)) {
    const detail = `Terrace does not support the ${isMethod ? "method" : "key provider"} ${type}. It has: ${types.join(", ")}.${didYouMean(type, types)}`;
    return { rest: body, schema: defineBlock({}), problems: [error("Unsupported feature", detail, range)] };
  }
  const kind = isMethod ? undefined : KEY_PROVIDERS[type];
  const link = type === "aes_gcm" ? ["keys"] : kind?.takesChain ? ["chain"] : [];
  const { attributes, rest, diagnostics } = splitBody(body, { attributes: link, required: isMethod ? link : [] });
  const alias = [ALIAS, { type: Type.string, optional: true }] as const;
  const schema = kind
    ? { ...kind.schema, attributes: new Map([...kind.schema.attributes, alias]) }
    : (METHODS[type] as BlockSchema);
  const problems = [...diagnostics, ...analyseBody(rest, schema).diagnostics];
  return { keys: [...attributes.values()][0]?.expression, rest, schema, problems };
}

function faultsOf(settings: ReturnType<typeof readSettings>): Diagnostic[] {
  const unresolved = (kind: "key_provider" | "method", written: Expression | undefined): Diagnostic[] => {
    const found = written && partAt(settings, kind, written);
    return found && "severity" in found ? [found] : [];
  };
  const plainText = [...settings.parts.values()].filter(({ address }) => address.startsWith("method.unencrypted."));
  return [
    ...settings.problems,
    ...[...settings.parts.values()]
      .map(split)
      .flatMap(({ keys, problems }) => [...problems, ...unresolved("key_provider", keys)]),
    ...[...settings.targets.values()].flatMap(({ methods }) => methods.flatMap((one) => unresolved("method", one))),
    ...plainText.map(({ range }) =>
      warning(
        "Unencrypted method configured",
        "Plain text is accepted while this is in use. Remove it once the migration is done.",
        range,
      ),
    ),
  ];
}

/** What is wrong with the bodies of `encryption` blocks, as far as that shows without evaluating them. Never throws. */
export const checkEncryption = (bodies: readonly Body[]): Diagnostic[] => faultsOf(readSettings(bodies));

class Builder {
  readonly #settings: Settings;
  readonly #scope: Scope | undefined;
  readonly #surroundings: Surroundings;
  readonly #sources = new Map<Part, KeySource | "building">();

  constructor(settings: Settings, { scope, ...surroundings }: EncryptionOptions) {
    this.#settings = settings;
    this.#scope = scope;
    this.#surroundings = surroundingsOf(surroundings);
  }

  cipher(name: string, more: readonly Method[] = []): Cipher | undefined {
    const target = this.#settings.targets.get(name);
    if (!target) return undefined;
    const [first, ...fallbacks] = target.methods.map((written) => this.#method(written));
    const allowsPlain = !first || [first, ...fallbacks].some(({ keys }) => !keys);
    if (target.enforced.map((written) => this.#isTrue(written)).includes(true) && allowsPlain) {
      const problem = first ? "one of its methods is unencrypted" : "it has no method. Is TF_ENCRYPTION missing?";
      throw new DiagnosticError(
        invalid(`Encryption is enforced here, but ${problem}${first ? "." : ""}`, target.range),
      );
    }
    return first && cipherOf([first, ...fallbacks, ...more]);
  }

  #isTrue(written: Expression): boolean {
    const { value, diagnostics } = evaluateExpression(written, this.#scope);
    if (hasErrors(diagnostics)) throw new DiagnosticError(diagnostics);
    const text = value.kind === "bool" || value.kind === "string" ? String(value.value) : value.kind;
    if (["true", "false", "null"].includes(text)) return text === "true";
    throw new DiagnosticError(invalid("Write true or false here.", written));
  }

  #evaluate(part: Part): { given: Arguments; keys: KeySource | undefined } {
    const { keys, rest, schema } = split(part);
    const { value, diagnostics } = evaluateBody(rest, schema, this.#scope);
    if (hasErrors(diagnostics)) throw new DiagnosticError(diagnostics);
    const given = new Arguments(part, unmarkDeep(value));
    if (!isWhollyKnown(value)) given.refuse("every argument must be known before the plan");
    return { given, keys: keys && this.#source(keys) };
  }

  #method(written: Expression): Method {
    const part = partAt(this.#settings, "method", written) as Part;
    const { given, keys } = this.#evaluate(part);
    const bytes = given.items("aad").map((item) => {
      const byte = item.kind === "number" ? Numbers.toSafeInteger(item.value) : undefined;
      return byte !== undefined && byte >= 0 && byte < 256 ? byte : given.refuse("aad must hold numbers from 0 to 255");
    });
    return { address: part.address, aad: Buffer.from(bytes), ...(keys && { keys }) };
  }

  #source(written: Expression): KeySource {
    const part = partAt(this.#settings, "key_provider", written) as Part;
    const known = this.#sources.get(part);
    if (known === "building") throw new DiagnosticError(invalid(`${part.address} is chained to itself.`, part.range));
    if (known) return known;
    this.#sources.set(part, "building");
    try {
      const { given, keys } = this.#evaluate(part);
      const provider = (KEY_PROVIDERS[part.type] as KeyProviderKind).open(given, {
        ...this.#surroundings,
        isChained: keys !== undefined,
      });
      const source = new KeySource(part.address, given.text(ALIAS), provider, keys);
      for (let chained = keys; chained; chained = chained.chain)
        if (chained.name === source.name) given.refuse(`${ALIAS} is that of a provider in its chain`);
      this.#sources.set(part, source);
      return source;
    } catch (thrown) {
      this.#sources.delete(part);
      throw thrown;
    }
  }
}

/**
 * Reads the bodies of `encryption` blocks, of which a later one overrides an earlier, as `TF_ENCRYPTION` does the
 * configuration's. Throws `DiagnosticError` for what `checkEncryption` finds, and for an unknown option.
 */
export function openEncryption(bodies: readonly Body[], options: EncryptionOptions = {}): Encryption {
  refuseUnknownOptions(options, ["scope", "workingDirectory", "environment"], "openEncryption");
  const settings = readSettings(bodies);
  const diagnostics = faultsOf(settings);
  if (hasErrors(diagnostics)) throw new DiagnosticError(diagnostics);
  const builder = new Builder(settings, options);
  return {
    state: () => builder.cipher("state"),
    plan: () => (settings.targets.has("plan") ? builder.cipher("plan") : builder.cipher("state", [PLAIN])),
    remoteState(address) {
      const name = `source ${address.replace("data.terraform_remote_state.", "").replace(/^module\./, "")}`;
      return builder.cipher(settings.targets.has(name) ? name : "default");
    },
    warnings: diagnostics,
  };
}
