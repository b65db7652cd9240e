// What cannot be Python: telling a browser that cannot run Python so. Written for old browsers.
(function () {
  var chinese = /[?&]lang=zh/.test(location.search) ||
    (/^zh/i.test(navigator.language || "") && !/[?&]lang=en/.test(location.search));
  var notices = {
    disk: [
      "This page cannot run from a file. In the project's folder, run: python build/make.py serve",
      "此页面不能直接从文件打开。请在项目文件夹中运行：python build/make.py serve"],
    old: [
      "This browser is too old for the game. It needs Safari 16.4, Chrome 112 or Firefox 114, or newer.",
      "浏览器版本过旧，无法运行。需要 Safari 16.4、Chrome 112、Firefox 114 或更新的版本。"],
    failed: [
      "The game could not be loaded. Check the connection and reload the page.",
      "游戏加载失败。请检查网络后刷新页面。"],
    broken: [
      "The game could not start in this browser. Try opening the link in Safari, Chrome or Firefox.",
      "游戏无法在此浏览器中启动。请试试用 Safari、Chrome 或 Firefox 打开链接。"]
  };
  var told = false;
  if (chinese) document.getElementById("boot-name").textContent = "骑士巡游";

  function tell(kind) {
    if (told || document.body.hasAttribute("data-visited")) return;
    told = true;
    document.getElementById("boot").className = "told";
    document.getElementById("boot-note").textContent = notices[kind][chinese ? 1 : 0];
  }

  function isRecent() {
    try {
      new RegExp("(?<=a)b"); // the last of what we need that Safari got
      // Array's `at` marks Chrome 92, the oldest that can run the page.
      return Boolean([].at && WebAssembly.instantiate && HTMLDialogElement && Worker && DecompressionStream);
    } catch (error) {
      return false;
    }
  }

  if (location.protocol === "file:") tell("disk");
  if (!isRecent()) {
    tell("old");
    var page = document.getElementById("page-script");
    page.parentNode.removeChild(page);
  }

  // Chrome has these two from 98 and 99, and QQ's browser is older. PyScript clones only its settings.
  window.structuredClone = window.structuredClone || function (value) {
    return value === undefined ? value : JSON.parse(JSON.stringify(value));
  };
  var canvas = CanvasRenderingContext2D.prototype;
  canvas.roundRect = canvas.roundRect || function (x, y, width, height, radius) {
    var right = x + width, bottom = y + height;
    radius = Math.min(radius, width / 2, height / 2);
    this.moveTo(x + radius, y);
    this.arcTo(right, y, right, bottom, radius);
    this.arcTo(right, bottom, x, bottom, radius);
    this.arcTo(x, bottom, x, y, radius);
    this.arcTo(x, y, right, y, radius);
    this.closePath();
  };

  // What the first screen needs is fetched beside the code. The page itself makes the same choices.
  var app = document.getElementById("app");
  function preload(name) {
    var link = document.createElement("link");
    link.rel = "preload", link.as = "fetch", link.crossOrigin = "anonymous";
    link.href = app.getAttribute("data-app") + name;
    link.setAttribute("data-early", "");
    document.head.appendChild(link);
  }
  function preloadWords(query) {
    var languages = JSON.parse(app.getAttribute("data-languages")), wishes = [query.get("lang")];
    try { wishes.push(localStorage.getItem("knight.language")); } catch (error) { /* blocked */ }
    var known = wishes.concat(navigator.languages || [], "en").map(function (tag) {
      return String(tag).toLowerCase().split(/[-_]/)[0];
    }).filter(function (code) { return languages[code]; });
    preload("locales/" + known[0] + ".json");
  }
  function preloadGame(query) {
    var name = query.get("kind") === "numbers" ? "numbers" : "daily";
    var listing = JSON.parse(app.getAttribute("data-days"))[name];
    var line = Date.parse(query.get("daily")) / 864e5 - listing.first;
    if (query.has("level")) preload("levels.json");
    else if (line >= 0 && line < listing.days) preload("days/" + name + "-" + Math.floor(line / listing.part) + ".txt");
  }
  function preloadKind(query) {
    var level = Number(query.get("level"));
    var isNumbered = query.get("kind") === "numbers" || query.has("clues") || (level >= 46 && level <= 50);
    var kind = query.get("game") || (isNumbered && "numbers");
    if (%KINDS%.indexOf(kind) >= 0) preload("games/" + kind + ".bin");
  }
  if (!told) {
    preloadKind(new URLSearchParams(location.search));
    preloadWords(new URLSearchParams(location.search));
    preloadGame(new URLSearchParams(location.search));
  }

  // MicroPython's loader reads "Version/" as Safari's, though in-app browsers put their own there.
  var agent = navigator.userAgent;
  if (!told && /Version\/(\d|1[0-4])\b/.test(agent) && !/Chrome\//.test(agent))
    Object.defineProperty(navigator, "userAgent", { value: agent.replace("Version/", "Release/") });

  // The network is blamed only if one of the files that the start needs really does not come.
  function findCause() {
    if (told || document.body.hasAttribute("data-visited")) return;
    var needed = document.querySelectorAll("link[rel$=preload], script[src]");
    Promise.all([].map.call(needed, function (each) {
      return fetch(each.href || each.src).then(function (response) {
        return response.ok ? response.blob() : Promise.reject();
      });
    })).then(function () { tell("broken"); }, function () { tell("failed"); });
  }

  addEventListener("error", findCause, true);
  addEventListener("unhandledrejection", function (event) {
    // PyScript opens IndexedDB for features that we do not use, so a refusal is no failure.
    var reason = event.reason || {};
    if (reason instanceof Event || /Security|InvalidState/.test(reason.name)) event.preventDefault();
    else findCause();
  });
  setTimeout(findCause, 30000);
  setTimeout(function () { tell("failed"); }, 60000);

  // MicroPython cannot catch a JavaScript exception, and stops collecting garbage after one.
  window.attempt = function (object, method) {
    try {
      return { ok: true, value: object[method].apply(object, [].slice.call(arguments, 2)) };
    } catch (error) {
      return { ok: false, value: null };
    }
  };
})();
