// Runs a Python script on Pyodide: node in_pyodide.mjs PYODIDE SCRIPT NAME=FOLDER...
// Each folder appears at /NAME.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [home, script, ...mounts] = process.argv.slice(2);
try {
  const { loadPyodide } = await import(pathToFileURL(join(home, "pyodide.mjs")));
  const env = { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1" };
  const pyodide = await loadPyodide({ indexURL: home, env });
  for (const mount of mounts) {
    const at = mount.indexOf("=");
    pyodide.mountNodeFS("/" + mount.slice(0, at), mount.slice(at + 1));
  }
  pyodide.runPython(readFileSync(script, "utf8"));
} catch (error) {
  console.error(String(error)); // uncaught, Node would print a megabyte of Pyodide's source
  process.exit(1);
}
