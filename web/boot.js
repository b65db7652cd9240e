// What cannot be Python: fetching the first files, and saying why the page has not started.
// It is written for old browsers. The build puts it into index.html, so it cannot fail to load.
(function () {
  var site = "%SITE%"; // the build fills in the files' sizes, and the notices in each language
  var app = document.getElementById("app"), splash = document.getElementById("boot");
  var note = document.getElementById("boot-note");
  if (typeof site === "string") {
    note.textContent = "This is the page's source. In the project's folder, run: python build/make.py serve";
    return;
  }

  function findLanguage() {
    var wishes = [(/[?&]lang=([^&]*)/.exec(location.search) || [])[1]];
    try { wishes.push(localStorage.getItem("knight.language")); } catch (error) { /* blocked */ }
    return wishes.concat(navigator.languages || [], navigator.language, "en").map(function (tag) {
      return String(tag).toLowerCase().split(/[-_]/)[0];
    }).filter(function (code) { return site.words.hasOwnProperty(code); })[0];
  }
  var language = findLanguage(), words = site.words[language];
  document.getElementById("boot-name").textContent = words.title;

  function isRecent() {
    try {
      new RegExp("(?<=a)b"); // the last of what we need that Safari got
      // Array's `at` marks Chrome 92, the oldest that can run the page.
      return Boolean([].at && WebAssembly.instantiate && HTMLDialogElement && Worker && DecompressionStream);
    } catch (error) {
      return false;
    }
  }

  if (location.protocol === "file:" || !isRecent()) {
    splash.className = "told";
    note.textContent = location.protocol === "file:" ? words.boot_disk : words.boot_old;
    var page = document.getElementById("page-script");
    page.parentNode.removeChild(page);
    return;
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

  // MicroPython's loader reads "Version/" as Safari's, though in-app browsers put their own there.
  var agent = navigator.userAgent;
  if (/Version\/(\d|1[0-4])\b/.test(agent) && !/Chrome\//.test(agent))
    Object.defineProperty(navigator, "userAgent", { value: agent.replace("Version/", "Release/") });

  // MicroPython cannot catch a JavaScript exception, and stops collecting garbage after one.
  window.attempt = function (object, method) {
    try {
      return { ok: true, value: object[method].apply(object, [].slice.call(arguments, 2)) };
    } catch (error) {
      return { ok: false, value: null };
    }
  };

  // `address` is such as "app-0123456789ab/more.bin", with or without the site's own in front.
  var folder = app.getAttribute("data-app"), root = new URL(".", location.href).href;
  window.fetchSiteFile = function (address, options) {
    var parts = /([^/]*)\/([^?]*)/.exec(address.replace(root, ""));
    return fetchWhole(address, site.sizes[parts[1]][parts[2]], options);
  };

  // A host drops the old folders when it gets a new release, and then only a reload can help.
  window.lookForRelease = function () {
    fetch(location.pathname, { cache: "no-cache" }).then(function (response) {
      return response.text();
    }).then(function (text) {
      var named = /data-app="(app-\w+\/)"/.exec(text);
      if (named && named[1] !== folder) dispatchEvent(new Event("newrelease"));
    }).catch(function () { /* the network is down */ });
  };

  // What the first screen needs, which start.mjs fetches. The page itself makes the same choices.
  function firstFiles(query) {
    var level = Number(query.get("level"));
    var isNumbered = query.get("kind") === "numbers" || query.has("clues") || (level >= 46 && level <= 50);
    var name = query.get("kind") === "numbers" ? "numbers" : "daily";
    var listing = JSON.parse(app.getAttribute("data-days"))[name];
    var line = Date.parse(query.get("daily")) / 864e5 - listing.first;
    return [
      "page.bin",
      "locales/" + language + ".json",
      "games/" + (query.get("game") || (isNumbered ? "numbers" : level || query.has("practice") ? "lesson" : "")) + ".bin",
      level && !query.has("game") ? "levels.json" : "days/" + name + "-" + Math.floor(line / listing.part) + ".txt"
    ].filter(function (file) { return file in site.sizes[folder.slice(0, -1)]; })
      .map(function (file) { return folder + file; });
  }
  window.earlyFiles = firstFiles(new URLSearchParams(location.search));

  // The browser loads the first scripts by itself, unchecked. Fetching them again mends a bad copy.
  function checkFirstFiles(onFault) {
    var scripts = document.querySelectorAll("link[rel$=preload], script[src]");
    var needed = [].map.call(scripts, function (each) { return each.href || each.src; });
    return Promise.allSettled(needed.concat(earlyFiles[0]).map(function (address) {
      return fetchSiteFile(address, { onFault: onFault });
    }));
  }

  var retry = document.createElement("button"), isChecked = false;
  retry.id = "boot-retry", retry.className = "pill", retry.textContent = words.retry;
  retry.onclick = function () {
    retry.disabled = true;
    var patience = new Promise(function (done) { setTimeout(done, 3000); });
    Promise.race([checkFirstFiles(), patience]).then(function () { location.reload(); });
  };

  function hasStarted() {
    return document.body.hasAttribute("data-visited");
  }

  function tell(notice) {
    if (hasStarted() || splash.className === "told") return;
    if (notice !== words.boot_slow) splash.className = "told";
    note.textContent = notice;
    splash.appendChild(retry);
  }

  // The network is blamed only if one of the files that the start needs really does not come.
  function findCause() {
    if (hasStarted() || isChecked) return;
    isChecked = true;
    checkFirstFiles(function () { tell(words.boot_failed); }).then(function () {
      tell(words.boot_broken);
    });
  }

  addEventListener("error", findCause, true);
  addEventListener("unhandledrejection", function (event) {
    // PyScript opens IndexedDB for features that we do not use, so a refusal is no failure.
    var reason = event.reason || {};
    if (reason instanceof Event || /Security|InvalidState/.test(reason.name)) event.preventDefault();
    else findCause();
  });
  setTimeout(function () { tell(words.boot_slow); }, 6000);
  setTimeout(findCause, 45000);
})();
