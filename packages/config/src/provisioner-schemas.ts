// What the language's provisioners take.
import { type Diagnostic, didYouMean, error } from "@terrace/diagnostics";
import { type Body, overlayBodies } from "@terrace/parser";
import { type AttributeSchema, type BlockSchema, defineBlock } from "@terrace/schema";
import { Type, type Value, valueAt } from "@terrace/values";
import type { Connection, Provisioner, ResourceBlock } from "./model.ts";

const REQUIRED_STRING: AttributeSchema = { type: Type.string, required: true };

const optional = (type: Type, ...names: string[]): Record<string, AttributeSchema> =>
  Object.fromEntries(names.map((name) => [name, { type, optional: true }]));

const SIGN_IN = ["user", "password", "private_key", "certificate", "host_key"];

/** The arguments of a `connection` block. */
export const CONNECTION: BlockSchema = defineBlock({
  host: REQUIRED_STRING,
  ...optional(Type.string, "type", "timeout", "script_path", "target_platform", "agent_identity", "cacert", ...SIGN_IN),
  ...optional(Type.string, "bastion_host", ...SIGN_IN.map((name) => `bastion_${name}`)),
  ...optional(Type.string, "proxy_scheme", "proxy_host", "proxy_user_name", "proxy_user_password"),
  ...optional(Type.number, "port", "bastion_port", "proxy_port"),
  ...optional(Type.bool, "agent", "https", "insecure", "use_ntlm"),
});

const LOCAL_EXEC: BlockSchema = defineBlock({
  command: REQUIRED_STRING,
  ...optional(Type.list(Type.string), "interpreter"),
  ...optional(Type.string, "working_dir"),
  ...optional(Type.map(Type.string), "environment"),
  ...optional(Type.bool, "quiet"),
});

interface Kind {
  readonly schema: BlockSchema;
  /** Arguments of which exactly one must be set. */
  readonly oneOf?: readonly string[];
}

export const KINDS = new Map<string, Kind>([
  ["local-exec", { schema: LOCAL_EXEC }],
  [
    "remote-exec",
    {
      schema: defineBlock({
        ...optional(Type.list(Type.string), "inline", "scripts"),
        ...optional(Type.string, "script"),
      }),
      oneOf: ["inline", "script", "scripts"],
    },
  ],
  [
    "file",
    {
      schema: defineBlock({ destination: REQUIRED_STRING, ...optional(Type.string, "source", "content") }),
      oneOf: ["source", "content"],
    },
  ],
]);

/** A provisioner's body or a connection's. A provisioner of a type that the language lacks has no schema. */
export interface ProvisioningBody {
  readonly body: Body;
  readonly schema: BlockSchema | undefined;
  readonly provisioner?: Provisioner | undefined;
}

/** The arguments of a type of provisioner, if the language has that type. */
export const provisionerSchema = (type: string): BlockSchema | undefined => KINDS.get(type)?.schema;

/** A provisioner's connection: its own block over the `shared` one of its resource, argument by argument. */
export const connectionOf = ({ connection: own }: Provisioner, shared: Connection | undefined): Body | undefined =>
  own && shared ? overlayBodies(shared.body, own.body) : (own ?? shared)?.body;

/** The bodies that a resource's provisioners use, each connection with what it inherits. Empty if there is no provisioner. */
export function provisioningBodies({ provisioners, connection: shared }: ResourceBlock): ProvisioningBody[] {
  const bodies: ProvisioningBody[] =
    shared && provisioners.length > 0 ? [{ body: shared.body, schema: CONNECTION }] : [];
  for (const provisioner of provisioners) {
    bodies.push({ body: provisioner.body, schema: provisionerSchema(provisioner.type), provisioner });
    const merged = provisioner.connection && connectionOf(provisioner, shared);
    if (merged) bodies.push({ body: merged, schema: CONNECTION });
  }
  return bodies;
}

/** An error for each provisioner of a type that the language does not have. */
export const unknownProvisioners = (provisioners: readonly Provisioner[]): Diagnostic[] =>
  provisioners
    .filter(({ type }) => !KINDS.has(type))
    .map(({ type, range }) => {
      const advice = didYouMean(type, KINDS.keys()) || ` The types are: ${[...KINDS.keys()].join(", ")}.`;
      return error("Unsupported provisioner type", `There is no ${JSON.stringify(type)} provisioner.${advice}`, range);
    });

/** Checks what a schema cannot say of a provisioner's evaluated arguments. A null is not set, and an unknown is. */
export function checkProvisionerArguments({ type, range }: Provisioner, config: Value): Diagnostic[] {
  const oneOf = KINDS.get(type)?.oneOf;
  if (!oneOf || oneOf.filter((name) => valueAt(config, [name])?.kind !== "null").length === 1) return [];
  return [error(`Invalid ${type} provisioner configuration`, `Set exactly one of: ${oneOf.join(", ")}.`, range)];
}
