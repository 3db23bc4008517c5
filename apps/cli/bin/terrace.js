#!/usr/bin/env node
require("./code-cache.js").run(`${__dirname}/../dist/terrace.bundle`);
