import { once } from "node:events";
import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import { connect, isIP, isIPv6, type Socket } from "node:net";
import type { RemoteConnection, RemoteLogin } from "@terrace/engine";
import { failure, reasonOf } from "./failure.ts";

type Proxy = NonNullable<RemoteConnection["proxy"]>;

async function throughHttp(proxy: Proxy, { host, port }: RemoteLogin, signal: AbortSignal): Promise<Socket> {
  const path = `${isIPv6(host) ? `[${host}]` : host}:${port}`;
  const login = proxy.user && Buffer.from(`${proxy.user}:${proxy.password ?? ""}`).toString("base64");
  const request = (proxy.scheme === "https" ? https : http).request({
    host: proxy.host,
    port: proxy.port,
    // Node would otherwise check the proxy's certificate against the Host header.
    servername: isIP(proxy.host) ? "" : proxy.host,
    method: "CONNECT",
    path,
    headers: { host: path, ...(login && { "proxy-authorization": `Basic ${login}` }) },
    agent: false,
    signal,
  });
  const [response, socket, head] = (await once(request.end(), "connect")) as [IncomingMessage, Socket, Buffer];
  if (response.statusCode !== 200) {
    socket.destroy();
    throw new Error(`status ${response.statusCode}`);
  }
  socket.unshift(head);
  return socket;
}

async function throughSocks(proxy: Proxy, { host, port }: RemoteLogin, signal: AbortSignal): Promise<Socket> {
  const { SocksClient } = await import("socks");
  const own = connect({ host: proxy.host, port: proxy.port, signal });
  await once(own, "connect");
  const login = proxy.user ? { userId: proxy.user, password: proxy.password ?? "" } : {};
  const { socket } = await SocksClient.createConnection({
    command: "connect",
    proxy: { type: 5, host: proxy.host, port: proxy.port, ...login },
    destination: { host, port },
    existing_socket: own,
  }).catch(() => {
    // The library's error holds all its options, the password too.
    throw new Error("it refused the login or the host");
  });
  return socket;
}

/** A socket to a machine, through a proxy. The signal ends the attempt. */
export async function throughProxy(proxy: Proxy, to: RemoteLogin, signal: AbortSignal): Promise<Socket> {
  try {
    return await (proxy.scheme === "socks5" ? throughSocks : throughHttp)(proxy, to, signal);
  } catch (thrown) {
    throw failure(`the proxy made no connection (${reasonOf(thrown)})`);
  }
}
