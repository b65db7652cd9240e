// Keeps one whole release for offline use. The build fills in its name and its files.
const PREFIX = `knight ${registration.scope} `;
const RELEASE = PREFIX + "%RELEASE%";
const SIZES = "%SIZES%";
const FILES = Object.keys(SIZES);

"%FETCHING%";

// A file in a folder never changes, since the folder is named for its contents.
const isFixed = (name) => name.includes("/");

const isSolver = (name) => /(^|\/)solver-/.test(name);

// Safari can refuse the Cache API at any time.
const keptCopy = (name, options) => caches.match(name, options).catch(() => null);

// Each is a copy, because a host may redirect index.html, and a page may not come from a redirect.
async function download(name) {
  if (isFixed(name)) {
    const bytes = await fetchWhole(name, SIZES[name], { sources: ["kept", "force-cache", "reload"] });
    return new Response(bytes, { headers: { "Content-Type": bytes.type } });
  }
  // Some hosts add to a page, so the size of a file outside the folders proves nothing.
  const response = await fetch(name === "index.html" ? "./" : name, { cache: "no-cache" });
  const content = await response.blob();
  const text = name === "index.html" && await content.text();
  if (!response.ok || (name === "index.html" && !(text.includes("web/") && text.includes("</html>"))))
    throw new Error(`${name} is not this release's`);
  return new Response(content, { headers: { "Content-Type": response.headers.get("Content-Type") || "" } });
}

// Adds whatever the cache lacks. The cache is made only once all of that has come.
async function fill(withSolver) {
  const held = await Promise.all(FILES.map((name) => keptCopy(name, { cacheName: RELEASE })));
  const missing = FILES.filter((name, at) => !held[at] && (withSolver || !isSolver(name)));
  const responses = await Promise.all(missing.map(download));
  const cache = await caches.open(RELEASE);
  await Promise.all(missing.map((name, at) => cache.put(name, responses[at])));
  if (withSolver) await caches.delete("knight downloads"); // see runtime.mjs
}

// The solver's 6 MB are kept only for those who have loaded it.
async function install() {
  const ours = (await caches.keys()).filter((key) => key.startsWith(PREFIX));
  const kept = await Promise.all(ours.map(async (key) => (await caches.open(key)).keys()));
  try {
    await fill(kept.flat().some((request) => isSolver(request.url.slice(registration.scope.length))));
  } catch (error) {
    // Storage may have filled halfway. Half a release would later pass for the one to keep.
    if (!ours.includes(RELEASE)) await caches.delete(RELEASE);
    throw error;
  }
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
    await keptCopy(path === registration.scope ? name : path, isFixed(name) ? {} : { cacheName: RELEASE });
  return kept || fetch(request).catch(async (error) => await keptCopy(path) || Promise.reject(error));
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", (event) => event.waitUntil(fill(event.data === "solver").catch(() => {})));
addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});
