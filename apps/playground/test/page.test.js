import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import axe from "axe-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { buildPage, serveFolder } from "../bundle.js";
import { fragmentOf } from "../src/link.ts";

const CHROMIUM = process.env.CHROMIUM ?? "/usr/bin/chromium";

const linkTo = (files) => fragmentOf({ files: new Map(Object.entries(files)) });
const eventually = (read) => expect.poll(read, { timeout: 30_000 });
const textIn = (page, selector) => eventually(() => page.locator(selector).innerText());
const viewOf = (page) => textIn(page, '#view[aria-busy="false"]');
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const openTab = (page, name) => page.getByRole("tab", { name, exact: true }).click();

async function write(page, text) {
  await page.locator(".cm-content").focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

async function ask(page, text) {
  await page.locator(".ask input").fill(text);
  await page.keyboard.press("Enter");
}

describe.skipIf(!existsSync(CHROMIUM) && process.env.CI !== "true")("in Chromium", () => {
  let [folder, server, browser] = [];
  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), "terrace-playground-"));
    await buildPage(folder);
    server = await serveFolder(folder, 0);
    browser = await (await import("playwright-core")).chromium.launch({ executablePath: CHROMIUM });
  });
  afterAll(async () => {
    await Promise.all([browser?.close(), server?.stop()]);
    rmSync(folder, { recursive: true });
  });

  /** A new visitor. The test fails if the page has an error, or asks for anything but its own files. */
  async function visit(fragment = "", options = {}) {
    const context = await browser.newContext(options);
    const surprises = [];
    const own = ["", "style.css", "page.js", "worker.js"].map((name) => server.url + name);
    context.on("request", (request) => own.includes(request.url()) || surprises.push(request.url()));
    context.on("weberror", (thrown) => surprises.push(thrown.error().message));
    context.on("console", (message) => surprises.push(message.text()));
    context.on("dialog", (dialog) =>
      dialog.type() === "confirm" ? dialog.accept() : surprises.push(dialog.message()),
    );
    onTestFinished(async () => {
      await context.close();
      expect(surprises).toEqual([]);
    });
    const page = await context.newPage();
    await page.goto(server.url + fragment);
    return page;
  }

  test("a visitor sees a diff, asks why, applies, and finds it all after a reload", async () => {
    const page = await visit();
    await viewOf(page).toContain("Plan: 2 to add, 1 to change, 2 to destroy.");
    await press(page, "Why?");
    await textIn(page, ".why").toMatch(/var.region.*terraform_data.network/s);
    await ask(page, "module.app.terraform_data.server");
    await textIn(page, ".why").toMatch(/app\/main.tf:10.*var.region/s);
    await press(page, "Apply");
    await viewOf(page).toContain("No changes.");
    await press(page, "Add a file");
    await page.getByLabel("Path").fill("terraform.tfvars");
    await page.keyboard.press("Enter");
    await write(page, 'region = "us-east-1"');
    await page.reload();
    await viewOf(page).toContain('"eu-west-2" -> "us-east-1"');
    await openTab(page, "Console");
    await ask(page, "[local.zone, terraform_data.network.output]");
    await viewOf(page).toMatch(/"us-east-1a",\s+"10.42.0.0\/16"/);
    await openTab(page, "State");
    await viewOf(page).toContain('"EU-WEST-2A"');
    await openTab(page, "Graph");
    await eventually(() => page.locator(".picture").getAttribute("aria-label")).toContain(
      "module.app.terraform_data.server needs terraform_data.network.",
    );
    await press(page, "Reset");
    await openTab(page, "Plan");
    await viewOf(page).toContain('"eu-west-1" -> "eu-west-2"');
  });

  test("each example shows its point, and keeps its own edits", async () => {
    const page = await visit();
    await viewOf(page).toContain("must be replaced");
    await write(page, 'output "mine" { value = 1 }');
    for (const [title, point] of [
      ["Unknown values", /url += \(known after apply\)/],
      ["A splat fed back into its module", /Plan: 4 to add/],
      ["A true cycle", /Error: Cycle/],
      ["A moved block", /terraform_data.web has moved to terraform_data.frontend/],
      ["Why is it replaced?", /mine = 1/],
    ]) {
      await page.selectOption("#works", title);
      await viewOf(page).toMatch(point);
      await textIn(page, "#problems").toMatch(title === "A true cycle" ? point : /^No problems/);
    }
  });

  test("the editor checks, completes and shows values, all by keyboard", async () => {
    const page = await visit(
      await linkTo({ "main.tf": 'variable "stage" { default = "dev" }\n# 😀\noutput "a" { value = var.x }' }),
    );
    await textIn(page, "#problems").toContain("main.tf:3");
    await textIn(page, ".cm-lintRange-error").toBe("var.x");
    async function tabTo(selector) {
      for (let n = 0; n < 30 && !(await page.locator(`${selector}:focus`).count()); n++)
        await page.keyboard.press("Tab");
      expect(await page.locator(`${selector}:focus`).count()).toBe(1);
    }
    await tabTo("#problems .link");
    await page.keyboard.press("Enter");
    await page.keyboard.type("var.st");
    await textIn(page, ".cm-tooltip-autocomplete [aria-selected]").toContain("stage");
    // The list takes no key in its first moments.
    await page.waitForTimeout(200);
    await page.keyboard.press("Enter");
    await textIn(page, ".hint").toContain('"dev"');
    await page.keyboard.press("ArrowLeft");
    await page.keyboard.press("ControlOrMeta+k");
    await textIn(page, ".hover").toContain('"dev"');
    await viewOf(page).toContain('a = "dev"');
    await tabTo("#apply");
    await page.keyboard.press("Enter");
    await viewOf(page).toContain("No changes.");
    await tabTo('#views [role="tab"]');
    await page.keyboard.press("ArrowLeft");
    await viewOf(page).toMatch(/Outputs:\s+a = "dev"/);
  });

  test("a link brings the files and the state, unless that has a secret", async () => {
    const page = await visit(await linkTo({ "main.tf": 'resource "terraform_data" "a" { input = 1 }' }));
    async function applyAndShare() {
      await press(page, "Apply");
      await viewOf(page).toContain("No changes.");
      await press(page, "Share");
      await page.locator("#share-link").waitFor();
      const { hash } = new URL(await page.locator("#share-link").inputValue());
      await press(page, "Close");
      return visit(hash);
    }
    await viewOf(await applyAndShare()).toContain("No changes.");
    await write(page, 'resource "terraform_data" "a" { input = sensitive(upper("hush")) }');
    await viewOf(page).toContain("(sensitive value)");
    await viewOf(await applyAndShare()).toContain("Plan: 1 to add");
    await openTab(page, "State");
    await viewOf(page).toContain("(sensitive value)");
    expect(await page.locator("body").innerText()).not.toContain("HUSH");
  });

  test("a link replaces no work, and a damaged one is named", async () => {
    const page = await visit(await linkTo({ "main.tf": 'output "first" { value = 1 }' }));
    await viewOf(page).toContain("first");
    const second = await linkTo({ "main.tf": 'output "second" { value = 1 }' });
    await page.goto(server.url + second.slice(0, -9));
    await textIn(page, "#notice").toContain("cut short");
    await page.goto(server.url + second);
    await viewOf(page).toContain("second");
    await page.selectOption("#works", "Shared link 1");
    await viewOf(page).toContain("first");
  });

  test("text from a link stays text", async () => {
    const markup = "<img src=x onerror=alert(1)>\\u001b[31m";
    const page = await visit(
      await linkTo({
        "main.tf": `variable "a" {\n default = "${markup}"\n description = "${markup}"\n}
resource "terraform_data" "a" {\n for_each = toset([var.a])\n input = var.a\n}
check "a" {\n assert {\n condition = var.a == ""\n error_message = var.a\n}\n}`,
      }),
    );
    await viewOf(page).toContain("<img src=x onerror=alert(1)>\\u001b[31m");
    await ask(page, "terraform_data.a");
    await textIn(page, ".why").toContain("<img");
    await page
      .locator(".cm-line")
      .first()
      .hover({ position: { x: 88, y: 8 } });
    await textIn(page, ".hover").toContain("<img");
    expect(await page.locator("img[src]").count()).toBe(0);
  });

  test("work that does not end can be stopped, or edited away", async () => {
    const page = await visit(await linkTo({ "main.tf": 'output "a" { value = bcrypt("a", 30) }' }));
    await eventually(() => page.locator("#apply").getAttribute("aria-disabled")).toBe("false");
    await press(page, "Apply");
    await press(page, "Stop");
    await viewOf(page).toContain("The apply was stopped");
    await press(page, "Apply");
    await page.locator("#stop").waitFor();
    await write(page, 'output "b" { value = 1 }');
    await viewOf(page).toContain("b = 1");
    await page.locator("#stop").waitFor({ state: "hidden" });
  });

  test.each([
    ["light", 1280],
    ["dark", 360],
  ])("in %s, %i pixels wide, it fits and passes an accessibility check", async (colorScheme, width) => {
    const page = await visit("", { colorScheme, viewport: { width, height: 720 } });
    await viewOf(page).toContain("Plan:");
    await page.locator(".hint").first().waitFor();
    await page.evaluate(axe.source);
    const found = await page.evaluate(async () => ({
      // The check's own requests for style sheets are not the page's.
      faults: (await globalThis.axe.run({ preload: false })).violations.map(
        ({ id, nodes }) => `${id}: ${nodes[0].html}`,
      ),
      width: document.documentElement.scrollWidth,
      isDark: Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)) < 128,
    }));
    expect(found).toEqual({ faults: [], width, isDark: colorScheme === "dark" });
  });
});
