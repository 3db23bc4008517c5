import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";

/** Serves ROOT/acme/net.git on loopback. Its tags v1 and v2 each have a module in `sub` that outputs the tag. */
export async function gitServer(root) {
  const path = join(root, "acme/net.git");
  mkdirSync(join(path, "sub"), { recursive: true });
  const env = { PATH: process.env.PATH, HOME: root };
  const git = (line) => execFileSync("git", line.split(" "), { cwd: path, env });
  git("init -q -b main");
  for (const tag of ["v1", "v2"]) {
    writeFileSync(join(path, "sub/main.tf"), `output "v" { value = "${tag}" }`);
    for (const line of [
      "add -A",
      `-c user.name=Test -c user.email=test@example.invalid commit -qm ${tag}`,
      `tag ${tag}`,
    ])
      git(line);
  }
  const site = { path, connections: 0 };
  const server = createServer({ pauseOnConnect: true }, (socket) => {
    site.connections++;
    const args = ["daemon", "--inetd", "--export-all", "--log-destination=none", `--base-path=${root}`];
    spawn("git", args, { env, stdio: [socket, socket, "ignore"] }).on("exit", () => socket.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return Object.assign(site, { url: `git://127.0.0.1:${server.address().port}`, close: () => server.close() });
}
