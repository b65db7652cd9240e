// PyScript loads this in the worker in place of pyodide.mjs. It has to be JavaScript because it
// runs before there is any Python. It reports the download, whose failure Pyodide would
// otherwise wait on for ever.
const home = new URL(new URL(import.meta.url).searchParams.get("home"), import.meta.url);
function fail(error) {
  console.warn("The solver could not load:", error);
  postMessage({ failed: true });
}
addEventListener("unhandledrejection", (event) => fail(event.reason));

const plainFetch = fetch;
const copies = [];
let received = 0;
async function watchedFetch(...request) {
  try {
    const response = await plainFetch(...request);
    if (!response.ok) throw new Error(`${response.status} for ${response.url}`);
    count(response.clone().body.getReader()).catch(fail);
    copies.push(keep(response.clone()).catch(() => {}));
    return response;
  } catch (error) {
    fail(error);
    throw error;
  }
}

// Both large files start at once, without waiting for Pyodide's own scripts.
const early = {
  "pyodide.asm.wasm": watchedFetch(new URL("pyodide.asm.wasm", home)),
  "python_stdlib.zip": watchedFetch(new URL("library.bin", home)).then(async (response) => {
    const plain = new Response(response.body.pipeThrough(new DecompressionStream("gzip")));
    return new Response(await plain.arrayBuffer());
  }),
};
globalThis.fetch = (...request) => {
  const name = String(request[0]).split("/").pop();
  const response = early[name] ?? watchedFetch(...request);
  delete early[name];
  return response;
};

// For the service worker to pick up: these files can be too large for the browser's own cache.
async function keep(response) {
  if (!await caches.match(response.url)) {
    await (await caches.open("knight downloads")).put(response.url, response);
  }
}

async function count(reader) {
  for (let part, told = 0; !(part = await reader.read()).done; ) {
    received += part.value.length;
    if (performance.now() - told > 150) {
      told = performance.now();
      postMessage({ received });
    }
  }
  postMessage({ received });
}

// PyScript opens a package cache in IndexedDB, and stalls where storage is blocked. We install
// no packages, so it gets a database that is always empty.
const answered = (result) => {
  const request = { result, transaction: null };
  setTimeout(() => request.onsuccess?.({ target: request }));
  return request;
};
const store = new Proxy({}, { get: () => () => answered([]) });
const database = { objectStoreNames: [0], close() {}, transaction: () => ({ objectStore: () => store }) };
Object.defineProperty(globalThis, "indexedDB", { value: { open: () => answered(database) } });

const [pyodide] = await Promise.all(
  ["pyodide.mjs", "pyodide.asm.mjs"].map((name) => import(new URL(name, home))),
);
export const version = pyodide.version;

export async function loadPyodide(options) {
  const python = await pyodide.loadPyodide({ ...options, indexURL: home.href });
  // The worker does not use the `pyscript` package, which takes a tenth of the start to compile.
  // Nor is there garbage to collect yet; worker.py turns the collector back on.
  python.runPython("import gc, sys; gc.disable(); sys.modules['pyscript'] = type(sys)('pyscript')");
  Promise.all(copies).then(() => postMessage({ kept: true }));
  return python;
}
