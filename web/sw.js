// Keeps one whole release for offline use. The build fills in its name and its files.
const PREFIX = `knight ${registration.scope} `;
const RELEASE = PREFIX + "%RELEASE%";
const SIZES = %FILES%;
const FILES = Object.keys(SIZES);

// A file in a folder never changes, since the folder is named for its contents.
const isFixed = (name) => name.includes("/");

const isSolver = (name) => /(^|\/)solver-/.test(name);

// Adds whatever the cache lacks, all of it or nothing.
async function fill(withSolver) {
  const cache = await caches.open(RELEASE);
  const held = await Promise.all(FILES.map((name) => cache.match(name)));
  const missing = FILES.filter((name, at) => !held[at] && (withSolver || !isSolver(name)));
  const responses = await Promise.all(missing.map(async (name) => {
    const sources = [
      () => isFixed(name) && caches.match(name),
      () => isFixed(name) && fetch(name, { cache: "force-cache" }),
      () => fetch(name, { cache: isFixed(name) ? "reload" : "no-cache" }),
    ];
    for (const source of sources) {
      const response = await source();
      const content = response?.ok && await response.blob();
      // A copy, because a host may redirect index.html, and a page may not come from a redirect.
      if (content && (!isFixed(name) || content.size === SIZES[name]))
        return new Response(content, { headers: { "Content-Type": response.headers.get("Content-Type") || "" } });
    }
    throw new Error(`${name} did not come whole`);
  }));
  const page = await responses[missing.indexOf("index.html")]?.clone().text();
  if (page && !page.includes("web/")) throw new Error("the host is between two releases");
  await Promise.all(missing.map((name, at) => cache.put(name, responses[at])));
  if (withSolver) await caches.delete("knight downloads"); // see runtime.mjs
}

// The solver's 6 MB are kept only for those who have loaded it.
async function install() {
  const ours = (await caches.keys()).filter((key) => key.startsWith(PREFIX));
  const kept = await Promise.all(ours.map(async (key) => (await caches.open(key)).keys()));
  await fill(kept.flat().some((request) => isSolver(request.url.slice(registration.scope.length))));
  await skipWaiting();
}

// The release before this one stays, for tabs that are still running it.
async function activate() {
  const older = (await caches.keys()).filter((key) => key.startsWith(PREFIX) && key !== RELEASE);
  await Promise.all(older.slice(0, -1).map((key) => caches.delete(key)));
  await clients.claim();
}

async function answer(request) {
  const path = request.url.split(/[?#]/)[0];
  const name = path.slice(registration.scope.length) || "index.html";
  const isRetry = request.cache === "reload" && isFixed(name);
  const kept = path.startsWith(registration.scope) && !isRetry &&
    await caches.match(path === registration.scope ? name : path, isFixed(name) ? {} : { cacheName: RELEASE });
  return kept || fetch(request).catch(async (error) => await caches.match(path) || Promise.reject(error));
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", (event) => event.waitUntil(fill(event.data === "solver").catch(() => {})));
addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});
