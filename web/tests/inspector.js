// Starts `mopsus view` on a project and opens its page in Chromium.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import process from "node:process";
import { createInterface } from "node:readline";
import { after, before } from "node:test";
import { fileURLToPath, URL } from "node:url";
import { chromium } from "playwright-core";

const REPOSITORY = fileURLToPath(new URL("../..", import.meta.url));
const MOPSUS = process.env.MOPSUS ?? path.join(REPOSITORY, "target/debug/mopsus");

let browser;
before(async () => {
  browser = await chromium.launch({ executablePath: findChromium() });
});
after(() => browser?.close());

function findChromium() {
  const onPath = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, "chromium"));
  return process.env.CHROMIUM ?? onPath.find(existsSync) ?? assert.fail("Put `chromium` on PATH, or set CHROMIUM.");
}

export const example = (name) => path.join(REPOSITORY, "examples", name);

/** Writes a program of one agent, `main`, that lasts as long as the test. */
export function program(test, source) {
  const folder = mkdtempSync(path.join(tmpdir(), "mopsus-"));
  test.after(() => rmSync(folder, { recursive: true }));
  const file = path.join(folder, "main.asl");
  writeFileSync(file, source);
  return file;
}

/** The test fails if the page throws, or breaks its content security policy. */
export async function inspect(test, project) {
  const server = spawn(MOPSUS, ["view", project, "--port", "0", "--no-open"], { stdio: ["ignore", "ignore", "pipe"] });
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.text().includes("Content Security Policy") && errors.push(message.text()));
  test.after(async () => {
    await page.close();
    server.kill();
    assert.deepEqual(errors, []);
  });
  await page.goto(await addressOf(server));
  const inspector = new Inspector(page, server);
  await inspector.isAt(0);
  return inspector;
}

function addressOf(server) {
  return new Promise((resolve, reject) => {
    server.once("error", reject);
    server.once("close", (status) => reject(new Error(`mopsus ended with status ${status}`)));
    createInterface(server.stderr).once("line", (line) => {
      const address = line.match(/http:\S+/);
      if (address) resolve(address[0]);
      else reject(new Error(`mopsus printed no address, but: ${line}`));
    });
  });
}

/** What a user can do and see. Whatever looks at the page waits until it is so. */
class Inspector {
  constructor(page, server) {
    this.page = page;
    this.server = server;
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  openTab(name) {
    return this.page.getByRole("tab", { name }).click();
  }

  async type(command) {
    await this.page.getByLabel("Command").fill(command);
    await this.page.keyboard.press("Enter");
  }

  shows(selector, text) {
    return this.page.locator(selector, { hasText: text }).first().waitFor();
  }

  lacks(selector, text) {
    return this.page.locator(selector, { hasText: text }).first().waitFor({ state: "hidden" });
  }

  isAt(position) {
    return this.shows("#position", new RegExp(` ${position}$`));
  }

  /** Waits for a pixel of the canvas to have a colour, and returns the middle of all that have it. */
  async findColour(colour) {
    const middle = await this.page.waitForFunction(([red, green, blue]) => {
      const canvas = document.querySelector("canvas");
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      let [x, y, count] = [0, 0, 0];
      for (let pixel = 0; 4 * pixel < data.length; pixel += 1) {
        if (data[4 * pixel] !== red || data[4 * pixel + 1] !== green || data[4 * pixel + 2] !== blue) continue;
        [x, y, count] = [x + (pixel % canvas.width), y + Math.floor(pixel / canvas.width), count + 1];
      }
      return count > 0 && { x: x / count, y: y / count };
    }, colour);
    return middle.jsonValue();
  }
}
