// A provider of `api_object`. As in real ones, reading and applying wait for an API, and checking and planning do not.
// ./install.js bundles it, and defines IDENTITY.
import { setTimeout } from "node:timers/promises";
import { decodeMsgpack, encodeMsgpack, parseJson, Type, Value, valueFromJson } from "@terrace/values";
import { servePlugin } from "../../apps/cli/test/servers/plugin.js";
import { latency } from "./latency.js";

const [REQUIRED, OPTIONAL, COMPUTED] = [4, 5, 6];
const ATTRIBUTES = [
  { 1: "id", 2: '"string"', [COMPUTED]: 1 },
  { 1: "name", 2: '"string"', [REQUIRED]: 1 },
  { 1: "uses", 2: '["list","string"]', [OPTIONAL]: 1 },
];
const OBJECT = Type.object({ id: Type.string, name: Type.string, uses: Type.list(Type.string) });

const objectIn = (request, field) => decodeMsgpack(request.message(field).bytes(1), OBJECT);
const reply = (object) => ({ 1: { 1: encodeMsgpack(object, OBJECT) } });
const nameOf = (object) => object.entries.get("name").value;
const withId = (object, id) => Value.object(new Map(object.entries).set("id", id));
const waitFor = (call, object) => setTimeout(latency(call, nameOf(object)));

servePlugin(
  {
    GetProviderSchema: () => ({ 1: { 2: {} }, 2: { 1: "api_object", 2: { 2: { 2: ATTRIBUTES } } } }),
    UpgradeResourceState: (request) => reply(valueFromJson(parseJson(request.message(3).text(1)), OBJECT)),
    async ReadResource(request) {
      const object = objectIn(request, 2);
      await waitFor("read", object);
      return reply(object);
    },
    PlanResourceChange(request) {
      const [prior, proposed] = [objectIn(request, 2), objectIn(request, 3)];
      return reply(prior.kind === "null" ? withId(proposed, Value.unknown(Type.string)) : proposed);
    },
    async ApplyResourceChange(request) {
      const [prior, planned] = [objectIn(request, 2), objectIn(request, 3)];
      await (planned.kind === "null" ? waitFor("delete", prior) : waitFor("create", planned));
      return reply(planned.kind === "null" ? planned : withId(planned, Value.string(`id-${nameOf(planned)}`)));
    },
  },
  IDENTITY,
);
