// The one way in which a file of the site is fetched and checked. The build copies this into
// index.html, runtime.mjs and sw.js.
//
// Resolves to the file's bytes. A copy of the wrong size, such as a file that ends early or a
// Wi-Fi portal's page, is never used. It is fetched again past every cache, which also replaces a
// bad copy that a cache would keep for ever. A download fails after `patience` ms of silence.
//
// `sources` are tried in turn: "kept" is the Cache API, and the others are cache modes of fetch().
// `onBytes` hears how much has come so far, and `onFault` hears of each source that failed.
async function fetchWhole(url, size, options = {}) {
  const { sources = ["default", "reload"], patience = 30000, onBytes, onFault } = options;
  let fault;
  for (const source of sources) {
    const stop = new AbortController();
    let timer;
    const wait = () => {
      clearTimeout(timer);
      timer = setTimeout(() => stop.abort(), patience);
    };
    try {
      wait();
      const response = await (source === "kept" ? caches.match(url) : fetch(url, { cache: source, signal: stop.signal }));
      if (!response?.ok) throw new Error(`${url}: ${response?.status}`);
      const bytes = new Uint8Array(size), reader = response.body.getReader();
      let count = 0;
      for (let part; !(part = await reader.read()).done; ) {
        bytes.set(part.value, count); // this throws if the file is too long
        count += part.value.length;
        wait();
        onBytes?.(count);
      }
      if (count !== size) throw new Error(`${url} has ${count} bytes, not ${size}`);
      return Object.assign(bytes, { type: response.headers.get("Content-Type") ?? "" });
    } catch (error) {
      fault = error;
      onFault?.();
      if (stop.signal.aborted) break; // the next source would hang too
    } finally {
      clearTimeout(timer);
    }
  }
  throw fault;
}
