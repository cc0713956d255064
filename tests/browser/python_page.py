"""A page with nothing on it but `static/js/offline/python.js`, as `window.python`."""

import json
from pathlib import Path

from dueling.offline.runtime.files import describe_runtime

LOAD = """async ([script, runtime]) => {
  const { Python } = await import(script);
  window.statuses = [];
  window.python = new Python(runtime, (status) => statuses.push(status));
}"""


def served_runtime(server):
    """The address of python.js, and the runtime, by the hashed names that this server uses."""
    paths = json.loads((server.data / "demo/static/staticfiles.json").read_bytes())["paths"]
    script, worker = (f"/static/{paths[f'js/offline/{name}.js']}" for name in ("python", "worker"))
    return script, describe_runtime() | {"worker": worker}


def open_python(page, server, **changes):
    script, runtime = served_runtime(server)
    page.goto(f"{server.url}/sign-in/")
    page.evaluate(LOAD, [script, runtime | changes])
    return page


# Gives the last state, the milliseconds of each answer, and the board.
PLAY = """async ({ actions, ...setup }) => {
  const cards = {};
  for (const { grimoire } of [setup.white, setup.black]) {
    for (const code in grimoire) {
      cards[code] = { code, name: code, icon: "summon", ...grimoire[code] };
    }
  }
  const [referee, white, black] = ["Wren", { name: "Ysolde" }, { name: "Marrow" }];
  let reply = await python.call("begin", { id: "duel", setup, cards, white, black, referee });
  const times = [];
  for (const [after, action] of actions.entries()) {
    const request = { board: reply.board, path: "actions/", body: { after, action }, referee };
    const started = performance.now();
    reply = await python.call("post", request);
    times.push(performance.now() - started);
    if (reply.refusal) throw new Error(reply.refusal.message);
  }
  return { state: reply.answer, times, board: reply.board };
}"""


def duel_cases():
    folder = Path(__file__).parents[1] / "dueling" / "rules"
    texts = ((folder / f"{name}.jsonl").read_text("utf-8") for name in ("duels", "bending"))
    return [json.loads(line) for text in texts for line in text.splitlines()]
