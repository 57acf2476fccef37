// Connects the parts of the page. Every control is a line of the console: a click on anything with a
// `data-command` runs it, and each view that comes back is shown by every part.

import { showCharts } from "./charts.js";
import { Controls } from "./controls.js";
import { byId, dataAt } from "./dom.js";
import { connectKeyboard } from "./keyboard.js";
import { MindPane } from "./mind.js";
import { showNotices } from "./notices.js";
import { Output } from "./output.js";
import { Player } from "./player.js";
import { Prompt } from "./prompt.js";
import { Session } from "./session.js";
import { Settings } from "./settings.js";
import { connectSplitters } from "./splitters.js";
import { Stage } from "./stage.js";
import { closeExplanation, showExplanation } from "./why.js";

/** Commands that take the run over from the player. */
const MOVES = /^(step|back|go|run|cycle|restart)\b/;

const session = new Session();
const player = new Player(session);
const controls = new Controls(session, player);
const output = new Output();
const parts = [controls, new Settings(run), new Stage(session, run), new MindPane(session), output];

/** @param {string} command */
async function run(command) {
  if (MOVES.test(command) && player.isPlaying) player.pause();
  const reply = (await session.send({ command }))?.reply ?? null;
  if (command.startsWith("restart") && reply?.kind !== "error") closeExplanation();
  return reply;
}

let isShowDue = false;

/** Views can come faster than frames, and only the latest is worth showing. */
session.onChange = () => {
  if (isShowDue) return;
  isShowDue = true;
  requestAnimationFrame(() => {
    isShowDue = false;
    showNotices(session);
    if (!session.view) return;
    showCharts(session.view);
    for (const part of parts) part.show(session.view);
  });
};

session.onReply = (reply, request) => {
  if (reply.kind === "why") showExplanation(reply);
  else if (reply.kind === "error") output.remark("error", reply.text, session.view);
  // Text that no command asked for is news, such as a reload.
  else if (reply.kind === "text" && !request.command) output.remark("text", reply.text, session.view);
};

new Prompt(session, async (line) => {
  output.remark("command", line, session.view);
  const reply = await run(line);
  if (reply?.kind === "text" && reply.text !== "") output.remark("text", reply.text, session.view);
});

document.addEventListener("click", (event) => {
  const command = dataAt(event, "command");
  if (command) run(command);
});
byId("close-why").addEventListener("click", closeExplanation);
connectKeyboard(session, run);
connectSplitters();
session.startPolling(() => player.isPlaying || controls.isDragging);
