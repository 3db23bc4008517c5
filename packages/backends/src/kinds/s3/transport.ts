import { readFileSync } from "node:fs";
import { type HttpClient, HttpError, httpClient } from "@terrace/download";
import { LARGEST_STATE } from "../../storage.ts";
import type { Settings } from "../settings.ts";
import { expandedPath } from "./paths.ts";

const STALL_MS = 60_000;

/** Carries the SDK's requests, with the backend's proxies and authorities. Trying again is left to the SDK. */
export function transportFor(settings: Settings): HttpClient {
  const { workingDirectory } = settings.surroundings;
  const environment = { ...settings.surroundings.environment };
  for (const name of ["http_proxy", "https_proxy", "no_proxy"]) {
    if (settings.has(name)) environment[name] = environment[name.toUpperCase()] = settings.text(name);
  }
  const hasHttpsProxy = settings.has("https_proxy") || environment.HTTPS_PROXY || environment.https_proxy;
  if (!hasHttpsProxy) environment.HTTPS_PROXY = settings.text("http_proxy");
  const bundle = settings.text("custom_ca_bundle", "AWS_CA_BUNDLE");
  const ca = bundle && readFileSync(expandedPath(bundle, settings.surroundings), "utf8");
  const tls = { ca, skipVerification: settings.flag("insecure") };
  const send = httpClient({ workingDirectory, environment, tls, retries: 0, stallMs: STALL_MS });
  return (request) =>
    send({ ...request, mostBytes: LARGEST_STATE }).catch((thrown) => {
      // The SDK tries again after an error of this name.
      if (thrown instanceof HttpError && thrown.isTransient) Object.assign(thrown, { name: "TimeoutError" });
      throw thrown;
    });
}
