// PyScript loads this in the worker in place of pyodide.mjs. It has to be JavaScript because it
// runs before there is any Python. It reports the download, whose failure Pyodide would
// otherwise wait on for ever.
const asked = new URL(import.meta.url).searchParams;
const home = new URL("%HOME%", import.meta.url);
const SIZES = "%SIZES%";
const fetch = globalThis.fetch.bind(globalThis); // the real one, since Pyodide is given another

"%FETCHING%";

// Pyodide keeps away from wasm-GC, which crashes iOS, if it can tell that this is an iPad.
Object.defineProperty(navigator, "maxTouchPoints", { value: Number(asked.get("touch")) });

function fail(error) {
  console.warn("The solver could not load:", error);
  postMessage({ failed: true });
}
addEventListener("unhandledrejection", (event) => fail(event.reason));

const addressOf = (name) => new URL(name, name === "solver.zip" ? import.meta.url : home).href;

// The page sees the share of these that has come, and offers Retry if that stops growing.
const FIRST = ["pyodide.asm.wasm", "library.bin", "solver.zip", "pyodide-lock.json"];
const total = FIRST.reduce((sum, name) => sum + SIZES[name], 0);
const received = {}, copies = [];
let told = 0;

function count(name, bytes) {
  received[name] = bytes;
  if (performance.now() - told > 150) {
    told = performance.now();
    const sum = Object.values(received).reduce((a, b) => a + b);
    postMessage({ share: 0.99 * sum / total }); // it reaches 1 when the scripts have come too
  }
}

// For the next visit, and for the service worker to take over: these files can be too large for
// the browser's own cache. Each replaces its namesake from an older release.
async function keep(name, bytes) {
  const url = addressOf(name);
  if ((await caches.match(url))?.ok) return;
  const kept = await caches.open("knight downloads");
  const older = (await kept.keys()).filter((request) => request.url.endsWith("/" + name));
  await Promise.all(older.map((request) => kept.delete(request)));
  await kept.put(url, new Response(bytes, { headers: { "Content-Type": bytes.type } }));
}

async function load(name) {
  const options = { sources: ["kept", "default", "reload"], onBytes: (bytes) => count(name, bytes) };
  const bytes = await fetchWhole(addressOf(name), SIZES[name], options);
  copies.push(keep(name, bytes).catch(() => {})); // it fails on plain HTTP, or if storage is blocked
  return bytes;
}

// All of them start at once, without waiting for Pyodide's own scripts.
const files = Object.fromEntries(FIRST.map((name) => [name, load(name)]));
const arrived = Promise.all(Object.values(files)).then(() => {});
arrived.catch(fail);

globalThis.fetch = async (url) => {
  const name = String(url).split("/").pop().replace("python_stdlib.zip", "library.bin");
  const bytes = await files[name];
  delete files[name]; // so that its memory is freed
  if (name !== "library.bin") {
    const type = name.endsWith(".wasm") ? "application/wasm" : bytes.type;
    return new Response(bytes, { headers: { "Content-Type": type } });
  }
  const inflated = new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"));
  return new Response(await new Response(inflated).arrayBuffer());
};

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

// The browser imports these by itself, unchecked, so a retry first mends any bad copy.
const [pyodide] = await Promise.all(
  ["pyodide.mjs", "pyodide.asm.mjs"].map(async (name) => {
    if (asked.has("retry")) await fetchWhole(addressOf(name), SIZES[name]);
    return import(addressOf(name));
  }),
);
arrived.then(() => postMessage({ share: 1 }), () => {});
export const version = pyodide.version;

let disk;
export async function loadPyodide(options) {
  const interpreter = await pyodide.loadPyodide({ ...options, indexURL: home.href });
  disk = interpreter.FS;
  disk.writeFile("solver.zip", await files["solver.zip"]);
  return interpreter;
}

// worker.py calls this. Only then does the service worker take the files, so none is fetched twice.
globalThis.announceReady = () => {
  postMessage({ ready: true });
  Promise.all(copies).then(() => postMessage({ kept: true }));
};

// For the small libraries that worker.py takes only when a job needs one.
// `done` is called whether or not it came.
globalThis.fetchLibrary = async (name, done) => {
  try {
    disk.writeFile(name, await fetchWhole(addressOf(name), SIZES[name], { patience: 6000 }));
  } catch {
    postMessage({ missed: true });
  }
  done();
};
