import { messageOf } from "@terrace/diagnostics";
import { type Authorize, googleSignIn } from "@terrace/google";
import { invalidSettings, type Settings } from "../settings.ts";

function credentialsIn(settings: Settings) {
  const { GOOGLE_BACKEND_CREDENTIALS, GOOGLE_CREDENTIALS } = settings.surroundings.environment;
  const given = { credentials: settings.text("credentials"), GOOGLE_BACKEND_CREDENTIALS, GOOGLE_CREDENTIALS };
  return Object.entries(given).flatMap(([name, value]) => (value ? { name, value } : []))[0];
}

/** Signs in as the backend's settings say. */
export function signIn(settings: Settings): Authorize {
  const variables = ["GOOGLE_BACKEND_IMPERSONATE_SERVICE_ACCOUNT", "GOOGLE_IMPERSONATE_SERVICE_ACCOUNT"];
  const account = settings.text("impersonate_service_account", ...variables);
  const options = {
    ...settings.surroundings,
    accessToken: settings.text("access_token"),
    credentials: credentialsIn(settings),
    impersonate: account ? { account, delegates: settings.texts("impersonate_service_account_delegates") } : undefined,
  };
  try {
    return googleSignIn(options);
  } catch (thrown) {
    throw invalidSettings(messageOf(thrown));
  }
}
