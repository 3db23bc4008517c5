import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, posix } from "node:path";

/** The real Terraform, in a folder of its own. */
export class Terraform {
  directory = mkdtempSync(join(tmpdir(), "terrace-differential-"));

  /** Every module is local, so writing the manifest saves an `init`. */
  write(files, stateText) {
    rmSync(this.directory, { recursive: true });
    const modules = [{ Key: "", Source: "", Dir: "." }];
    for (const { Key, Dir } of modules) {
      for (const [, name, source] of files[posix.join(Dir, "main.tf")].matchAll(
        /module "(\w+)" \{\s+source = "(.*)"/g,
      )) {
        modules.push({ Key: Key ? `${Key}.${name}` : name, Source: source, Dir: posix.join(Dir, source) });
      }
    }
    const all = {
      ...files,
      ".terraform/modules/modules.json": JSON.stringify({ Modules: modules }),
      "terraform.tfstate": stateText,
    };
    for (const [name, text] of Object.entries(all)) {
      mkdirSync(dirname(join(this.directory, name)), { recursive: true });
      writeFileSync(join(this.directory, name), text);
    }
  }

  run(...args) {
    return new Promise((resolve) => {
      const options = { cwd: this.directory, maxBuffer: 2 ** 28, env: { ...process.env, GOGC: "800" } };
      execFile("terraform", args, options, (failure, stdout, stderr) =>
        resolve({ failed: Boolean(failure), stdout, stderr }),
      );
    });
  }

  get stateText() {
    return readFileSync(join(this.directory, "terraform.tfstate"), "utf8");
  }

  /** What each node of a saved plan's apply graph waits for, by the names that Terraform gives them. */
  async applyEdges(plan) {
    const waits = new Map();
    const { stdout } = await this.run("graph", `-plan=${plan}`);
    for (const match of stdout.matchAll(/^\s*"\[root\] (.*)" -> "\[root\] (.*)"$/gm)) {
      const [from, to] = [match[1], match[2]].map((name) => name.replaceAll('\\"', '"'));
      waits.set(from, [...(waits.get(from) ?? []), to]);
    }
    return waits;
  }

  remove() {
    rmSync(this.directory, { recursive: true, force: true });
  }
}
