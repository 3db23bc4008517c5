export type { Environment } from "./environment.ts";
export type { HttpClient, HttpOptions } from "./http/client.ts";
export { httpClient } from "./http/client.ts";
export { proxyFor } from "./http/proxy.ts";
export { redactUrls } from "./http/redact.ts";
export type { HttpRequest, HttpResponse, OnProgress } from "./http/request.ts";
export { expectSuccess, HttpError, jsonOf } from "./http/request.ts";
export type { TlsSettings } from "./http/trust.ts";
export { formatSize } from "./sizes.ts";
