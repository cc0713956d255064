// Fairy-Stockfish on standard input and output. The line "variant JSON" loads a variant's text.

const { createInterface } = require("node:readline");
const start = require("fairy-stockfish-nnue.wasm/stockfish.js");

start().then(async (engine) => {
  let loaded = 0;
  for await (const line of createInterface({ input: process.stdin })) {
    if (line.startsWith("variant ")) {
      const path = `/${loaded++}.ini`;
      engine.FS.writeFile(path, JSON.parse(line.slice("variant ".length)));
      engine.postMessage(`setoption name VariantPath value ${path}`);
    } else engine.postMessage(line);
  }
  process.exit();
});
