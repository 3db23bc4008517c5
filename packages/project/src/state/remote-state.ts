import { backendKind } from "@terrace/backends";
import type { ReadRemoteState } from "@terrace/providers";
import type { Session } from "../call/session.ts";
import { encryptionOf } from "./encryption.ts";

/** What `terraform_remote_state` reads. As in Terraform, an output's sensitivity does not carry over. */
export const remoteStateReader =
  (session: Session): ReadRemoteState =>
  async (type, settings, workspace, address = "") => {
    const cipher = (await encryptionOf(session))?.remoteState(address);
    const backend = await backendKind(type).open(settings, { ...session.surroundings, cipher });
    const { state, exists } = await backend.store(workspace).read();
    return exists ? new Map([...state.outputs].map(([name, { value }]) => [name, value])) : undefined;
  };
