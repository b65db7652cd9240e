// What has to happen before Python can run: PyScript's hook into the page's interpreter.
import { hooks } from "../%PAGE%/core.js";

// These are asked for only now, so that the interpreter has had the line to itself and can start
// while they come. They are inflated here, since Python would take many times as long.
const early = (window.earlyFiles ?? []).map(async (name) => {
  let content = await fetchSiteFile(name);
  if (name.endsWith(".bin")) {
    const inflated = new Response(content).body.pipeThrough(new DecompressionStream("gzip"));
    content = new Uint8Array(await new Response(inflated).arrayBuffer());
  }
  return [name.split("/").pop(), content];
});
for (const file of early) file.catch(() => {}); // a failure is met below
const PATIENCE = 1000; // ms. After it the page asks for itself, and can say that a file is slow.

hooks.main.onReady.add(async (runtime) => {
  // Otherwise PyScript first compiles its `pyscript` package, which we do not use. `runAsync` is
  // not documented, so tests/browser/test_loading.py holds that this still takes effect.
  runtime.runAsync = async (code) => runtime.interpreter.runPython(code);
  const written = early.map(async (file) => runtime.interpreter.FS.writeFile(...await file));
  const all = Promise.allSettled(written);
  await written[0]; // the page's code
  await Promise.race([all, new Promise((done) => setTimeout(done, PATIENCE))]);
});
