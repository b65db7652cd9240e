// PyScript loads this in the worker in place of pyodide.mjs. It has to be JavaScript because it
// runs before there is any Python. It reports the download, whose failure Pyodide would
// otherwise wait on for ever.
const asked = new URL(import.meta.url).searchParams;
const home = new URL(asked.get("home"), import.meta.url);
const cache = asked.has("retry") ? "reload" : "default";
const SIZES = %SIZES%; // so that a file that ends early, or a portal's page in its place, shows

// Pyodide keeps away from wasm-GC, which crashes iOS, if it can tell that this is an iPad.
Object.defineProperty(navigator, "maxTouchPoints", { value: Number(asked.get("touch")) });

function fail(error) {
  console.warn("The solver could not load:", error);
  postMessage({ failed: true });
}
addEventListener("unhandledrejection", (event) => fail(event.reason));

const plainFetch = fetch;
const copies = [];
let received = 0;

async function keptCopy(url) {
  try {
    return cache === "reload" ? null : await caches.match(url);
  } catch {
    return null; // plain HTTP, or storage is blocked
  }
}

async function download(url) {
  const response = await plainFetch(url, { cache });
  if (!response.ok) throw new Error(`${response.status} for ${url}`);
  copies.push(keep(response.clone()).catch(() => {}));
  return response;
}

async function load(url) {
  try {
    const response = await keptCopy(url) ?? await download(url);
    count(response.clone().body.getReader(), url).catch(fail);
    return response;
  } catch (error) {
    fail(error);
    throw error;
  }
}

// Both large files start at once, without waiting for Pyodide's own scripts.
const early = {
  "pyodide.asm.wasm": load(new URL("pyodide.asm.wasm", home)),
  "python_stdlib.zip": load(new URL("library.bin", home)).then(async (response) => {
    const plain = new Response(response.body.pipeThrough(new DecompressionStream("gzip")));
    return new Response(await plain.arrayBuffer());
  }),
};
globalThis.fetch = (url) => {
  const name = String(url).split("/").pop();
  const response = early[name] ?? load(url);
  delete early[name];
  return response;
};

// For the next visit, and for the service worker to take over: these files can be too large for
// the browser's own cache. Each replaces its namesake from an older release.
async function keep(response) {
  check(response.url, (await response.clone().blob()).size);
  const kept = await caches.open("knight downloads");
  const name = response.url.slice(response.url.lastIndexOf("/"));
  const older = (await kept.keys()).filter((request) => request.url.endsWith(name));
  await Promise.all(older.map((request) => kept.delete(request)));
  await kept.put(response.url, response);
}

function check(url, size) {
  const wanted = SIZES[String(url).split("/").pop()] ?? size;
  if (size !== wanted) throw new Error(`${url} has ${size} bytes, not ${wanted}`);
}

async function count(reader, url) {
  let size = 0;
  for (let part, told = 0; !(part = await reader.read()).done; ) {
    size += part.value.length;
    received += part.value.length;
    if (performance.now() - told > 150) {
      told = performance.now();
      postMessage({ received });
    }
  }
  check(url, size);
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
  ["pyodide.mjs", "pyodide.asm.mjs"].map(async (name) => {
    if (cache === "reload") await (await plainFetch(new URL(name, home), { cache })).blob();
    return import(new URL(name, home));
  }),
);
export const version = pyodide.version;

export function loadPyodide(options) {
  return pyodide.loadPyodide({ ...options, indexURL: home.href });
}

// worker.py calls this. Only then does the service worker take the files, so none is fetched twice.
globalThis.announceReady = () => {
  postMessage({ ready: true });
  Promise.all(copies).then(() => postMessage({ kept: true }));
};

// For the small libraries that worker.py takes only when a job needs one.
const tried = new Set();
globalThis.fetchAtOnce = (name) => {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", new URL(name, home), false);
    if (tried.has(name)) request.setRequestHeader("Cache-Control", "no-cache");
    tried.add(name);
    Object.assign(request, { responseType: "arraybuffer", timeout: 20000 }).send();
  } catch {
    return null;
  }
  return request.response?.byteLength === SIZES[name] ? request.response : null;
};
