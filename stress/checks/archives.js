// Module archives, served on loopback, whose entries aim outside the module's folder (but inside the sandbox).
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { INIT, PLAN } from "../lib/sandbox.js";
import { expect, refused, survived } from "../lib/verdicts.js";

const MODULE = { name: "main.tf", text: 'output "a" {\n  value = "from-the-archive"\n}\n' };

function tarEntry({ name, text = "", link = "" }) {
  const entry = Buffer.alloc(512 + Math.ceil(text.length / 512) * 512);
  const octal = (n, width) => n.toString(8).padStart(width, "0");
  const fields = {
    0: name,
    100: "0000644",
    124: octal(text.length, 11),
    148: " ".repeat(8),
    156: link ? "2" : "0",
    157: link,
    257: "ustar\x0000",
  };
  for (const [offset, value] of Object.entries(fields)) entry.write(value, Number(offset));
  entry.write(
    `${octal(
      entry.reduce((sum, byte) => sum + byte),
      6,
    )}\0`,
    148,
  );
  entry.write(text, 512);
  return entry;
}

function zip(entries) {
  const u16 = (...numbers) => Buffer.from(numbers.flatMap((n) => [n & 255, n >> 8]));
  const u32 = (...numbers) => u16(...numbers.flatMap((n) => [n & 65535, n >>> 16]));
  const join = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
  let [files, directory] = [join(), join()];
  for (const { name, text } of entries) {
    const crc = gzipSync(text).subarray(-8, -4);
    const header = join(u16(20, 0, 0, 0, 33), crc, u32(text.length, text.length), u16(name.length, 0));
    directory = join(directory, "PK\x01\x02", u16(20), header, u16(0, 0, 0), u32(0, files.length), name);
    files = join(files, "PK\x03\x04", header, name, text);
  }
  return join(
    files,
    directory,
    "PK\x05\x06",
    u16(0, 0, entries.length, entries.length),
    u32(directory.length, files.length),
    u16(0),
  );
}

const FORMATS = { zip, "tar.gz": (entries) => gzipSync(Buffer.concat([...entries.map(tarEntry), Buffer.alloc(1024)])) };

async function install(box, format, entries) {
  const server = createServer((_, response) => response.end(FORMATS[format](entries))).listen(0, "127.0.0.1");
  await once(server, "listening");
  const source = `http://127.0.0.1:${server.address().port}/module.${format}`;
  box.reset();
  box.write({ "main.tf": `module "m" {\n  source = "${source}"\n}\noutput "a" {\n  value = module.m.a\n}\n` });
  return box.run(INIT).finally(() => server.close().closeAllConnections());
}

const filesUnder = (dir) =>
  readdirSync(dir, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? filesUnder(join(dir, entry.name)) : [join(dir, entry.name)],
  );

const archive =
  (format, entries, { mayContain = false } = {}) =>
  async (box) => {
    await install(box, format, [MODULE]);
    expect((await box.run(PLAN)).stdout.includes("from-the-archive"), "a harmless archive was not installed");
    const job = survived(await install(box, format, [MODULE, ...entries(box.root)]), "init");
    const escaped = filesUnder(box.root).filter(
      (path) => path.endsWith("/escaped") && !path.includes("/.terraform/modules/m/"),
    );
    expect(escaped.length === 0, "a file was written outside the module's folder");
    return mayContain && job.exit === 0 ? "kept inside the module's folder" : refused(job, "init");
  };

const climbing = () => [{ name: "../../escaped", text: "x" }];
const absolute = (root) => [{ name: `${root}/escaped`, text: "x" }];
const throughLink = (root) => [
  { name: "link", link: root },
  { name: "link/escaped", text: "x" },
];

export const archives = {
  "zip-climbs-out": archive("zip", climbing),
  "tar-climbs-out": archive("tar.gz", climbing),
  "tar-absolute-path": archive("tar.gz", absolute, { mayContain: true }),
  "tar-through-symlink": archive("tar.gz", throughLink, { mayContain: true }),
};
