import { backendKind } from "@terrace/backends";
import type { ReadRemoteState } from "@terrace/providers";

/** What `terraform_remote_state` reads. As in Terraform, an output's sensitivity does not carry over. */
export const readRemoteState: ReadRemoteState = async (type, settings, workspace) => {
  const { state, exists } = await (await backendKind(type).open(settings)).store(workspace).read();
  return exists ? new Map([...state.outputs].map(([name, { value }]) => [name, value])) : undefined;
};
