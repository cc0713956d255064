"""A page with nothing on it but `static/js/offline/python.js`, as `window.python`."""

import json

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
