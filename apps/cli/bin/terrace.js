#!/usr/bin/env node
require("../dist/terrace.cjs");
