// PyScript loads this in the worker in place of pyodide.mjs. It has to be JavaScript because it
// runs before there is any Python. It reports the download, whose failure Pyodide would
// otherwise wait on for ever.
const home = new URL(new URL(import.meta.url).searchParams.get("home"), import.meta.url);
const fail = () => postMessage({ failed: true });
addEventListener("unhandledrejection", fail);

const plainFetch = fetch;
let received = 0;
globalThis.fetch = async (...request) => {
  try {
    const response = await plainFetch(...request);
    if (!response.ok) throw new Error(`${response.status} for ${response.url}`);
    count(response.clone().body.getReader()).catch(fail);
    keep(response.clone()).catch(() => {});
    return response;
  } catch (error) {
    fail();
    throw error;
  }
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

const pyodide = await import(new URL("pyodide.mjs", home));
export const version = pyodide.version;
export const loadPyodide = (options) => pyodide.loadPyodide({ ...options, indexURL: home.href });
