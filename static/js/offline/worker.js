// Runs Python away from the page. It is handed every file, and its policy allows it no request.

const HOME = "https://pyodide.invalid/";
const COMPILE = `
import pathlib, shutil, zipfile
zipfile.ZipFile("/bundle.zip").extractall("/sources")
with zipfile.PyZipFile("/compiled.zip", "w") as compiled:
    for package in pathlib.Path("/sources").iterdir():
        compiled.writepy(package)
shutil.rmtree("/sources")
`;
let answer;

function loadFrom(files) {
  // Pyodide takes addresses and not contents, and has no other way to be given its WebAssembly.
  self.fetch = async (url) => {
    const name = String(url).slice(HOME.length);
    const type = name.endsWith(".wasm") ? "application/wasm" : "application/octet-stream";
    return new Response(files[name], { headers: { "Content-Type": type } });
  };
  for (const name of ["pyodide.js", "pyodide.asm.js"]) {
    new Function(new TextDecoder().decode(files[name]))();
  }
  return new Promise((resolve, reject) => {
    // Pyodide would only log this failure, and then wait for ever.
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = (...given) => {
      const instantiating = instantiate(...given);
      instantiating.catch(reject);
      return instantiating;
    };
    self.loadPyodide({ indexURL: HOME }).then(resolve, reject);
  });
}

const jobs = {
  /** Given no bytecode, it compiles the bundle and returns that for the next start. */
  async start({ files, entry, compiled }) {
    const pyodide = await loadFrom(files);
    if (compiled) {
      pyodide.FS.writeFile("/compiled.zip", compiled);
    } else {
      pyodide.FS.writeFile("/bundle.zip", new Uint8Array(files["bundle.zip"]));
      pyodide.runPython(COMPILE);
    }
    pyodide.runPython("import sys; sys.path.insert(0, '/compiled.zip')");
    answer = pyodide.pyimport(entry).call;
    return compiled ? null : pyodide.FS.readFile("/compiled.zip");
  },
  call: ({ name, args }) => answer(name, args),
};

self.onmessage = async ({ data: { job, ...given }, ports: [port] }) => {
  try {
    port.postMessage({ result: await jobs[job](given) });
  } catch (error) {
    // Python survives an exception of its own. Anything else may have left it broken.
    port.postMessage({ fault: String(error), isFatal: error?.name !== "PythonError" });
  }
};
