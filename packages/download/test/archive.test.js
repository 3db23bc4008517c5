import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { Header } from "tar";
import { expect, test } from "vitest";
import { extractArchive } from "../src/index.ts";
import { scratch } from "./server.js";

function tar(entries) {
  const blocks = entries.flatMap(({ text = "", ...fields }) => {
    const header = new Header({
      type: fields.linkpath ? "SymbolicLink" : "File",
      mode: 0o644,
      size: text.length,
      ...fields,
    });
    header.encode();
    return [header.block, Buffer.from(text), Buffer.alloc(-text.length & 511)];
  });
  return Buffer.concat([...blocks, Buffer.alloc(1024)]);
}

function zip(entries) {
  const file = ({ text = "", linkpath, mode = linkpath ? 0o120777 : 0o644 }) => [
    Buffer.from(linkpath ?? text),
    { os: 3, attrs: mode << 16 },
  ];
  return zipSync(Object.fromEntries(entries.map((entry) => [entry.path, file(entry)])));
}

const PACKERS = {
  zip,
  tgz: (entries) => gzipSync(tar(entries)),
  "tar.bz2": (entries) => execFileSync("bzip2", { input: tar(entries) }),
  "tar.xz": (entries) => execFileSync("xz", ["-0"], { input: tar(entries) }),
};

function extract(format, bytes, options) {
  const root = scratch();
  writeFileSync(join(root, "archive"), bytes);
  const done = extractArchive(join(root, "archive"), join(root, "out"), {
    format,
    mostBytes: 2 ** 20,
    mostEntries: 5,
    ...options,
  });
  return { root, done };
}

test.each(Object.keys(PACKERS))("%s keeps files, programs and links that stay inside", async (format) => {
  const text = "x".repeat(300_000);
  const entries = [
    { path: "./a/data", text },
    { path: "b/link", linkpath: "../a/data" },
    { path: "é", mode: 0o4755 },
  ];
  const { root, done } = extract(format, PACKERS[format](entries));
  await done;
  expect(readFileSync(join(root, "out/b/link"), "utf8")).toBe(text);
  expect(["a/data", "é"].map((name) => statSync(join(root, "out", name)).mode & 0o4100)).toEqual([0, 0o100]);
});

const FAULTS = [
  ["a climbing name", [{ path: "a/../../x" }], "leads out"],
  ["a name on a drive", [{ path: "C:/x" }], "leads out"],
  ["a climbing link", [{ path: "a/link", linkpath: "../.." }], "leads out"],
  ["an absolute link", [{ path: "link", linkpath: "/" }], "leads out"],
  [
    "a link that climbs through another",
    [
      { path: "here", linkpath: "." },
      { path: "up", linkpath: "here/.." },
    ],
    "leads out",
  ],
  [
    "a link inside another",
    [
      { path: "here", linkpath: "." },
      { path: "here/up", linkpath: ".." },
    ],
    "EEXIST",
  ],
  ["too many bytes", [{ path: "a", text: "x".repeat(2 ** 20 + 1) }], "more than 1 MiB"],
  ["too many entries", [..."abcdef"].map((path) => ({ path })), "more than 5 entries"],
];

test.each(["zip", "tgz"].flatMap((format) => FAULTS.map((fault) => [format, ...fault])))(
  "%s with %s is refused",
  async (format, _, entries, fault) => {
    const { root, done } = extract(format, PACKERS[format](entries));
    await expect(done).rejects.toThrow(fault);
    expect(readdirSync(root)).toEqual(["archive", "out"]);
  },
);

test.each([
  [{ path: "a", type: "Link", linkpath: "../archive" }, "leads out"],
  [{ path: "a", type: "FIFO" }, "not a file, a folder or a link"],
])("the tar entry %j is refused", (entry, fault) => expect(extract("tar", tar([entry])).done).rejects.toThrow(fault));

test.each([...Object.keys(PACKERS), "tar"])(
  "%s that is cut short, empty or something else is refused",
  async (format) => {
    const whole = (PACKERS[format] ?? tar)([{ path: "a", text: "x".repeat(5000) }]);
    for (const bytes of [whole.subarray(0, whole.length >> 1), "", "<html>".repeat(200)]) {
      await expect(extract(format, bytes).done).rejects.toThrow(Error);
    }
  },
);

test.each(["zip", "tgz"])(
  "in %s a stray link can be left out, and a leading slash means the folder",
  async (format) => {
    const [strays, entries] = [
      [],
      [
        { path: "/a", text: "kept" },
        { path: "/out", linkpath: "../x" },
      ],
    ];
    const { root, done } = extract(format, PACKERS[format](entries), { onStrayLink: (name) => strays.push(name) });
    await done;
    expect([strays, readdirSync(join(root, "out"))]).toEqual([["/out"], ["a"]]);
  },
);
