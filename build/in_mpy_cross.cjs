// Compiles Python for MicroPython, in place: node in_mpy_cross.cjs PACKAGE -O3 FILE...
const { readFileSync, writeFileSync } = require("node:fs");

delete globalThis.fetch; // or the compiler would try to download its own .wasm
const [home, level, ...names] = process.argv.slice(2);
const { compile } = require(home);

(async () => {
  process.setMaxListeners(0); // each run adds its own
  for (const name of names) {
    const { status, mpy, err } = await compile("module.py", readFileSync(name, "utf8"), [level, "-s", name]);
    if (status) {
      console.error(name, ...err);
      process.exit(1);
    }
    writeFileSync(name.replace(/py$/, "mpy"), mpy);
  }
})();
