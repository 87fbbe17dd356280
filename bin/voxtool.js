#!/usr/bin/env node
// Start-up is most of a small job's time. So this folder is CommonJS, which spares Node its ES module loader.
require('../dist/cli/start.cjs');
