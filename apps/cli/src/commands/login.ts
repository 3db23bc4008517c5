import { printable } from "@terrace/render/style";
import { start } from "@terrace/system";
import { inputFlags } from "../arguments/common-flags.ts";
import { usageError } from "../arguments/flags.ts";
import { type Context, defineCommand } from "../command.ts";
import { projectOf } from "../project.ts";
import { ask } from "../terminal/input.ts";
import { flush, isTerminal } from "../terminal/output.ts";

const DEFAULT_HOST = "app.terraform.io";
const OPENERS: Record<string, readonly string[]> = {
  darwin: ["open"],
  win32: ["rundll32", "url.dll,FileProtocolHandler"],
};

/** The address is always printed, so a browser that fails to start loses nothing. */
function visit({ view, surroundings }: Context, url: string): void {
  view.say(`Open this page in a browser:\n\n  ${printable(url)}\n`);
  flush();
  if (!isTerminal("stdout")) return;
  const [program = "xdg-open", ...args] = OPENERS[process.platform] ?? [];
  start(program, [...args, url], { ...surroundings, detached: true }).child.stdout.resume();
}

export const login = defineCommand({
  description: `The default host is ${DEFAULT_HOST}. Terraform and OpenTofu use the same token.`,
  flags: inputFlags,
  operands: ["[HOST]"],

  async run(context, _flags, [given = DEFAULT_HOST]) {
    const { view, interrupts, mayAsk } = context;
    if (!mayAsk) throw usageError("Logging in needs a person. Where nothing can be asked, set TF_TOKEN_host.");
    const { host } = await projectOf(context).login(given, {
      ask: (question, secret) => ask(printable(question), interrupts.signal, secret),
      visit: (url) => visit(context, url),
    });
    view.say(`${view.paint.green("Success!")} The token for ${host} is saved.`);
    return 0;
  },
});

export const logout = defineCommand({
  description: `The default host is ${DEFAULT_HOST}. The token stays valid until it is revoked there.`,
  flags: {},
  operands: ["[HOST]"],

  async run(context, _flags, [given = DEFAULT_HOST]) {
    const { host, place, found } = await projectOf(context).logout(given);
    context.view.say(
      printable(found ? `Removed the token for ${host} from ${place}.` : `No credentials for ${host} are stored.`),
    );
    return 0;
  },
});
