import type { ProviderAddress } from "@terrace/addrs";
import { identical, unmarkDeep, type Value } from "@terrace/values";
import type { Provider, ProviderPool, Reply } from "./provider.ts";

/** The same provider, except that only the first `configure` reaches it. */
function configuredOnce(provider: Provider): Provider {
  let reply: Reply | undefined;
  const configure = (config: Value): Reply => (reply ??= provider.configure(config));
  return new Proxy(provider, {
    get(target, name) {
      const member: unknown = Reflect.get(target, name);
      return name === "configure" ? configure : typeof member === "function" ? member.bind(target) : member;
    },
  });
}

/** A pool that serves many operations without being closed: settings that were seen before get the same process again. */
export function warmPool(pool: ProviderPool): ProviderPool & { readonly size: number } {
  let opened: { address: ProviderAddress; settings: Value; provider: Promise<Provider> }[] = [];
  return {
    get size() {
      return opened.length;
    },
    schema: (address) => pool.schema(address),
    shared: (address) => pool.shared(address),
    stop: () => pool.stop(),
    open(address, purpose) {
      if (!purpose) return pool.open(address);
      const settings = unmarkDeep(purpose.settings);
      const known = opened.find((one) => one.address === address && identical(one.settings, settings));
      if (known) return known.provider;
      const provider = pool.open(address, purpose).then(configuredOnce);
      opened.push({ address, settings, provider });
      return provider;
    },
    close() {
      opened = [];
      return pool.close();
    },
  };
}
