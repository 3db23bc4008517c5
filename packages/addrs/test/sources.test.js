import { expect, test } from "vitest";
import { formatModuleSource, parseModuleSource } from "../src/index.ts";

test.each([
  ["./a/../a/b/", "local", "./a/b"],
  ["..\\a", "local", "../a"],
  ["./", "local", "./"],
  ["../", "local", "../"],
  ["Ns/vpc/aws", "registry", "registry.terraform.io/Ns/vpc/aws"],
  ["127.0.0.1:8443/ns/vpc/aws//modules/./a", "registry", "127.0.0.1:8443/ns/vpc/aws//modules/a"],
  ["github.com/a/b/c", "remote", "git::https://github.com/a/b.git//c"],
  ["github.com/a/b.git//c?ref=v1", "remote", "git::https://github.com/a/b.git//c?ref=v1"],
  ["bitbucket.org/a/b", "remote", "git::https://bitbucket.org/a/b.git"],
  ["git@example.com:a/b.git?ref=x/y", "remote", "git::ssh://git@example.com/a/b.git?ref=x%2Fy"],
  ["git::https://example.com/a.git//b?ref=v1", "remote", "git::https://example.com/a.git//b?ref=v1"],
  ["https://example.com/a.zip", "remote", "https://example.com/a.zip"],
  ["bucket.s3-eu-west-1.amazonaws.com/a.zip", "remote", "s3::https://s3-eu-west-1.amazonaws.com/bucket/a.zip"],
  ["www.googleapis.com/storage/v1/b/a.zip", "remote", "gcs::https://www.googleapis.com/storage/v1/b/a.zip"],
  ["/srv/a", "remote", "file:///srv/a"],
])("%s is a %s source, written %s", (text, kind, normal) => {
  const source = parseModuleSource(text);
  expect([source.kind, formatModuleSource(source)]).toEqual([kind, normal]);
  expect(parseModuleSource(normal)).toEqual(source);
});

test.each([
  ["", "empty"],
  ["small", '"./small"'],
  ["github.com/a", "owner/repository"],
  ["a/b/c//../d", "leads out"],
  ["https://example.com/a.zip//b/../..", "leads out"],
])("%j is refused", (text, advice) => expect(() => parseModuleSource(text)).toThrow(advice));
