import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { example, inspect, program } from "./inspector.js";

/** The colours of the walker, and of a future that met a problem. */
const BLUE = [0x3b, 0x82, 0xc4];
const PROBLEM = [0xd6, 0x45, 0x4d];

const COUNTER = `
count(0).
!tick.
@again +!tick : count(N) <- -+count(N + 1); .wait(10); !tick.
`;

test("step through detour, click the walker, read why it turned, and see its futures", async (t) => {
  const view = await inspect(t, example("detour"));
  for (const position of [1, 2, 3]) {
    await view.button("Step").click();
    await view.isAt(position);
  }
  await view.button("Step back").click();
  await view.isAt(2);

  await view.type("go 12");
  await view.isAt(12);
  await view.button("world").click();
  await view.shows("#agent-name", "world");
  await view.page.locator("canvas").click({ position: await view.findColour(BLUE) });
  await view.shows("#agent-name", "walker");

  await view.openTab("History");
  await view.page.locator("button.happening", { hasText: /action\s*move\((?!s\))/ }).first().click();
  await view.shows("#explanation h3", "move(");
  await view.shows("#explanation .option.chosen", /step|arrive/);
  await view.shows("#explanation .option.inapplicable", "destination");
  await view.shows("#explanation", /foresight/i);

  await view.openTab("Futures");
  await view.shows(".future", /Chosen.*achieved/);
  await view.page.locator(".future", { hasText: "has_loop" }).first().hover();
  await view.findColour(PROBLEM);
});

test("markup from a program stays text", async (t) => {
  const markup = "<script>document.title='broken'</script><img src=x onerror=document.title='broken'>";
  const view = await inspect(t, program(t, `
    note("${markup}").
    !tell.
    +!tell : note(Note) <- .print(Note); .create_agent(other); .send(other, tell, note(Note)).
  `));
  await view.shows("#beliefs", markup);
  await view.type("run");
  await view.shows("#output", markup);
  await view.shows("#mail", markup);
  await view.page.locator("button.belief", { hasText: "note" }).click();
  await view.shows("#explanation", markup);
  await view.openTab("History");
  await view.shows("#history", markup);
  assert.equal(await view.page.locator("body script, img").count(), 0);
  assert.doesNotMatch(await view.page.title(), /broken/);
});

test("play goes on until it is paused, and typed text survives it", async (t) => {
  const view = await inspect(t, program(t, COUNTER));
  await view.page.getByLabel("Speed").press("End");
  await view.button("Play").click();
  await view.page.getByLabel("Search beliefs").pressSequentially("count");
  await view.shows("#beliefs", /count\(\d{3,}\)/);
  await view.page.keyboard.type("(");
  assert.equal(await view.page.getByLabel("Search beliefs").inputValue(), "count(");
  await view.button("Pause").click();
  await view.button("Play").waitFor();
  await view.type("go 7");
  await view.isAt(7);
});

test("play stops where the run ends", async (t) => {
  const view = await inspect(t, example("detour"));
  await view.page.getByLabel("Speed").press("End");
  await view.page.keyboard.press("Space");
  await view.shows("#status", "arrived");
  await view.button("Play").waitFor();
});

test("pause cuts an endless command short", async (t) => {
  const view = await inspect(t, program(t, COUNTER));
  await view.type("run");
  await view.button("Pause").click();
  await view.shows("#position", / [1-9]/);
  await view.button("Play").waitFor();
});

test("the timeline and the keys move through the run", async (t) => {
  const view = await inspect(t, program(t, COUNTER));
  await view.type("go 15");
  await view.isAt(15);
  const { x, y, width, height } = await view.page.getByLabel("Timeline").boundingBox();
  await view.page.mouse.move(x + 0.75 * width, y + height / 2);
  await view.page.mouse.down();
  await view.page.mouse.move(x + width / 2, y + height / 2, { steps: 5 });
  await view.isAt(10);
  await view.page.mouse.move(x - 10, y + height / 2, { steps: 5 });
  await view.page.mouse.up();
  await view.isAt(0);
  await view.page.keyboard.press("Escape");
  await view.page.keyboard.press("Shift+ArrowRight");
  await view.isAt(10);
  await view.page.keyboard.press("ArrowLeft");
  await view.isAt(9);
});

test("a breakpoint on a plan stops the play, and can be cleared", async (t) => {
  const view = await inspect(t, program(t, `${COUNTER}+count(5) <- .print("five").`));
  await view.openTab("Plans");
  await view.page.locator(".plan", { hasText: "+count(5)" }).click();
  await view.shows(".plan[aria-pressed=true]", "+count(5)");
  await view.page.getByLabel("Speed").press("End");
  await view.button("Play").click();
  await view.shows("#status", "Breakpoint");
  await view.shows("#cycle", "+count(5)");
  await view.button("Play").waitFor();
  await view.page.getByRole("button", { name: /^Clear/ }).click();
  await view.shows(".plan[aria-pressed=false]", "+count(5)");
});

test("the console queries, changes, completes and remembers", async (t) => {
  const view = await inspect(t, program(t, `likes(tea). +!greet <- .print("hello").`));
  const line = view.page.getByLabel("Command");
  await view.type("?likes(What)");
  await view.shows("#output", "likes(tea)");
  await view.type("+likes(milk)");
  await view.shows("#beliefs", "likes(milk)");
  await view.type("!greet");
  await view.type("run");
  await view.shows("#output", "hello");
  await view.type("nonsense");
  await view.shows("#output .error", "nonsense");

  await line.press("ArrowUp");
  await line.press("ArrowUp");
  assert.equal(await line.inputValue(), "run");
  await line.fill("rest");
  await line.press("Tab");
  await view.page.waitForFunction(() => document.querySelector("#line").value.startsWith("restart"));
});

test("a restart takes another seed and parameter, and keeps them", async (t) => {
  const view = await inspect(t, example("detour"));
  const field = (name) => view.page.locator("#settings").getByLabel(name, { exact: true });
  await view.type("go 2");
  await view.isAt(2);
  await view.button("Settings").click();
  await field("seed").fill("77");
  await field("map").fill("line");
  await view.button("Restart").click();
  await view.isAt(0);
  await view.type("step");
  await view.shows("#beliefs", "destination(16,17)");

  await view.button("Settings").click();
  await field("north").fill("(");
  await view.button("Restart").click();
  await view.shows("#settings-error", /./);
  await field("north").fill("false");
  await view.button("Restart").click();
  await view.isAt(0);
  assert.equal(await field("seed").inputValue(), "77");
  assert.equal(await field("map").inputValue(), "line");
});

test("a saved source is reloaded, and its errors show", async (t) => {
  const file = program(t, "mood(calm).");
  const view = await inspect(t, file);
  await view.shows("#beliefs", "mood(calm)");
  writeFileSync(file, "mood(broken");
  await view.shows("#problems", "main.asl");
  await view.shows("#beliefs", "mood(calm)");
  writeFileSync(file, "mood(delighted).");
  await view.shows("#beliefs", "mood(delighted)");
  await view.lacks("#problems", "main.asl");
});

test("a run with no world shows its mail as a sequence diagram", async (t) => {
  const view = await inspect(t, example("auction"));
  await view.type("run");
  await view.page.getByRole("img", { name: /^auctioneer to bidder1: / }).first().waitFor();
  await view.page.getByRole("img", { name: /^bidder2 to auctioneer: / }).first().waitFor();
  await view.page.locator("#mail").getByRole("button", { name: "bidder3" }).click();
  await view.shows("#agent-name", "bidder3");
});

test("the page says when the server has gone", async (t) => {
  const view = await inspect(t, program(t, COUNTER));
  view.server.kill();
  await view.shows("#problems", "does not answer");
});
