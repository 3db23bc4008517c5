/** Gives the headers that sign a request. */
export type Authorize = () => Promise<Record<string, string>>;

/** The JSON of a key or of a federation, as far as it matters before the library reads it. */
export interface CredentialsFile {
  readonly type?: string;
  readonly token_uri?: string;
  readonly service_account_impersonation_url?: string;
  readonly delegates?: string[];
  readonly source_credentials?: CredentialsFile;
  readonly credential_source?: Partial<Record<"file" | "executable" | "environment_id" | "certificate", unknown>>;
}

/** Who signs in: the owner of a credentials file, or of a token that is simply there. */
export type Source = CredentialsFile | (() => Promise<{ readonly token: string; readonly expires: number }>);

/** A service account to act as, by way of the `delegates`. */
export interface Target {
  readonly account: string;
  readonly delegates: readonly string[];
  /** Of the IAM Credentials service, if it is not Google's own. */
  readonly endpoint?: string;
}
