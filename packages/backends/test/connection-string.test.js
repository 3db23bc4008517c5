import { userInfo } from "node:os";
import { expect, test } from "vitest";
import { newClient } from "../src/kinds/pg/client.ts";
import { parseConnectionString } from "../src/kinds/pg/connection-string.ts";

test.each([
  [
    "postgres://me:p%40ss:w@db:6543/app?sslmode=disable",
    { user: "me", password: "p@ss:w", host: "db", port: 6543, database: "app", ssl: false },
  ],
  ["postgresql://me@/app?host=/run/postgresql", { user: "me", host: "/run/postgresql", database: "app", ssl: false }],
  ["postgres://[::1]/app?sslmode=require", { host: "::1", ssl: { rejectUnauthorized: false } }],
  [
    "host=db password='a \\'b' sslmode = verify-full search_path='x y'",
    { host: "db", password: "a 'b", ssl: { rejectUnauthorized: true }, parameters: { search_path: "x y" } },
  ],
  [
    "binary_parameters=yes fallback_application_name=ci",
    { application_name: "ci", parameters: expect.toSatisfy((all) => Object.keys(all).length === 0) },
  ],
])("%s", (text, expected) => {
  expect(parseConnectionString(text, { workingDirectory: "/", environment: {} })).toMatchObject(expected);
});

test.each([{}, { USER: "someone-else" }])("with %j the user is the account", (environment) => {
  const surroundings = { workingDirectory: "/", environment };
  expect(newClient(parseConnectionString("", surroundings), surroundings).user).toBe(userInfo().username);
});
