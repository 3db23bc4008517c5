import { join } from "node:path";
import { state as sdk } from "@aws-sdk/core/client";
import { parseKnownFiles } from "@smithy/core/config";
import type { HttpClient } from "@terrace/download";
import { homeOf, pathIn, type Surroundings } from "@terrace/system";
import { requestHandlerOver } from "./request-handler.ts";

/** A section of the shared files, with its keys as they are written there. */
export type Profile = Readonly<Record<string, string | undefined>>;

/** Where to find the user's AWS settings. The profile and the files win over those that the environment names. */
export interface AwsOptions extends Surroundings {
  /** Carries every request, apart from those to a container's or an instance's own credential service. */
  readonly send: HttpClient;
  readonly profile?: string | undefined;
  readonly credentialsFile?: string | undefined;
  readonly configFile?: string | undefined;
}

/** What to construct one of the SDK's clients with, beside its credentials. */
export type ClientConfig = ReturnType<AwsConfiguration["client"]>;

function fileAt(surroundings: Surroundings, path: string): string {
  return /^~[/\\]/.test(path) ? join(homeOf(surroundings), path.slice(2)) : pathIn(surroundings.workingDirectory, path);
}

function sharedFiles(options: AwsOptions) {
  const { AWS_SHARED_CREDENTIALS_FILE, AWS_CONFIG_FILE } = options.environment;
  return {
    filepath: fileAt(options, options.credentialsFile || AWS_SHARED_CREDENTIALS_FILE || "~/.aws/credentials"),
    configFilepath: fileAt(options, options.configFile || AWS_CONFIG_FILE || "~/.aws/config"),
    // The SDK would otherwise read each file once in the life of the process.
    ignoreCache: true,
  };
}

/**
 * The AWS settings of one environment and its shared files.
 *
 * The SDK takes whatever a client is not told from `process.env`, and offers no way to give it another environment. Two
 * projects in one process would then reach the same endpoint as the same user. So every setting that decides where a
 * request goes, or who signs it, is looked up here and handed to the SDK in full.
 */
export class AwsConfiguration {
  readonly options: AwsOptions;
  readonly files: ReturnType<typeof sharedFiles>;
  readonly profiles: Readonly<Record<string, Profile | undefined>>;
  readonly profileName: string;
  /** Whether the profile was asked for by name, and so must exist. */
  readonly isProfileNamed: boolean;

  /** Reads the shared files. One that is missing or unreadable counts as empty, as it does for the SDK. */
  static async read(options: AwsOptions): Promise<AwsConfiguration> {
    // The SDK would print a notice about future versions of Node, which is for us and not for our users.
    sdk.warningEmitted = true;
    return new AwsConfiguration(options, await parseKnownFiles(sharedFiles(options)));
  }

  private constructor(options: AwsOptions, profiles: Record<string, Profile>) {
    this.options = options;
    this.files = sharedFiles(options);
    this.profiles = profiles;
    const named = options.profile || options.environment.AWS_PROFILE || options.environment.AWS_DEFAULT_PROFILE;
    this.profileName = named || "default";
    this.isProfileNamed = !!named;
  }

  /** The file that a setting names, which may start with `~/` or be relative. */
  fileAt(path: string): string {
    return fileAt(this.options, path);
  }

  /** The address set for a service, such as `s3` or `sso_oidc`. Undefined if it is Amazon's own. */
  endpoint(service: string): string | undefined {
    if (this.#flag("ignore_configured_endpoint_urls")) return undefined;
    const { environment } = this.options;
    const profile = this.profiles[this.profileName];
    const given = environment[`AWS_ENDPOINT_URL_${service.toUpperCase()}`] || environment.AWS_ENDPOINT_URL;
    if (given || !profile?.services) return given || profile?.endpoint_url;
    const services = this.profiles[`services.${profile.services}`];
    if (!services) throw new Error(`the AWS config file has no section [services ${profile.services}]`);
    return services[`${service}.endpoint_url`] || profile.endpoint_url;
  }

  /** The settings for a client of a service. Throws an `Error` if the profile names a section that is missing. */
  client(service: string, region: string) {
    return {
      region,
      profile: this.profileName,
      endpoint: this.endpoint(service),
      ignoreConfiguredEndpointUrls: true,
      useFipsEndpoint: this.#flag("use_fips_endpoint"),
      useDualstackEndpoint: this.#flag("use_dualstack_endpoint"),
      useArnRegion: this.setting("s3_use_arn_region") !== "false",
      disableS3ExpressSessionAuth: this.#flag("s3_disable_express_session_auth"),
      accountIdEndpointMode: (this.setting("account_id_endpoint_mode") ?? "preferred") as "preferred" | "disabled",
      endpointDiscoveryEnabled: false,
      authSchemePreference: [] as string[],
      defaultsMode: "legacy" as const,
      retryMode: this.setting("retry_mode") ?? "standard",
      requestHandler: requestHandlerOver(this.options.send),
    };
  }

  /** A setting of the profile, such as `retry_mode`, unless its variable is set. */
  setting(key: string): string | undefined {
    return this.options.environment[`AWS_${key.toUpperCase()}`] || this.profiles[this.profileName]?.[key];
  }

  #flag(key: string): boolean {
    return this.setting(key)?.toLowerCase() === "true";
  }
}
