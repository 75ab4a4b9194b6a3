// `process.allowedNodeEnvironmentFlags`, by which packages tell what this Node can do.
'use strict';

/** What it holds in real Node 18 to 24, in the words that errors/index.js describes. */
const FLAGS = `
--abort-on-uncaught-exception --addons --allow-addons@20 --allow-child-process@20 --allow-fs-read@20
--allow-fs-write@20 --allow-inspector@24 --allow-wasi@20 --allow-worker@20 --async-context-frame@24 --conditions
--cpu-prof@22 --cpu-prof-dir@22 --cpu-prof-interval@22 --cpu-prof-name@22 --debug-arraybuffer-allocations
--debug-port --deprecation --diagnostic-dir --disable-proto --disable-sigusr1@22 --disable-warning@20
--disable-wasm-trap-handler@20 --disallow-code-generation-from-strings --dns-result-order --enable-etw-stack-walking
--enable-fips --enable-network-family-autoselection --enable-source-maps --entry-url@22
--es-module-specifier-resolution --experimental-abortcontroller --experimental-addon-modules@22
--experimental-async-context-frame@22-22 --experimental-default-type@-22 --experimental-detect-module@20
--experimental-eventsource@20 --experimental-fetch --experimental-global-customevent
--experimental-global-navigator@22 --experimental-global-webcrypto --experimental-import-meta-resolve
--experimental-json-modules --experimental-loader --experimental-modules --experimental-network-imports@-20
--experimental-permission@20-22 --experimental-policy@-20 --experimental-print-required-tla@20
--experimental-quic@24 --experimental-repl-await --experimental-report --experimental-require-module@20
--experimental-shadow-realm --experimental-specifier-resolution --experimental-sqlite@22
--experimental-strip-types@22 --experimental-test-isolation@24 --experimental-top-level-await
--experimental-transform-types@22 --experimental-vm-modules --experimental-wasi-unstable-preview1
--experimental-wasm-modules --experimental-websocket@20 --experimental-webstorage@22 --experimental-worker
--expose-gc@20 --extra-info-on-fatal-exception --force-async-hooks-checks --force-context-aware --force-fips
--force-node-api-uncaught-exceptions-policy --frozen-intrinsics --global-search-paths --heap-prof@20
--heap-prof-dir@20 --heap-prof-interval@20 --heap-prof-name@20 --heapsnapshot-near-heap-limit --heapsnapshot-signal
--http-parser --huge-max-old-generation-size@-22 --icu-data-dir --import --input-type --insecure-http-parser
--inspect --inspect-brk --inspect-port --inspect-publish-uid --inspect-wait@20 --interpreted-frames-native-stack
--jitless --loader --localstorage-file@22 --max-heap-size@24 --max-http-header-size --max-old-space-size
--max-old-space-size-percentage@22 --max-semi-space-size --napi-modules --network-family-autoselection@20
--network-family-autoselection-attempt-timeout@20 --no-addons --no-allow-addons@20 --no-allow-child-process@20
--no-allow-inspector@24 --no-allow-wasi@20 --no-allow-worker@20 --no-async-context-frame@24 --no-cpu-prof@22
--no-debug-arraybuffer-allocations --no-deprecation --no-disable-sigusr1@22 --no-disable-wasm-trap-handler@20
--no-enable-fips --no-enable-network-family-autoselection@-18 --no-enable-source-maps --no-entry-url@22
--no-experimental-addon-modules@22 --no-experimental-async-context-frame@22-22 --no-experimental-detect-module@20
--no-experimental-eventsource@20 --no-experimental-fetch@-22 --no-experimental-global-customevent@-22
--no-experimental-global-navigator@22 --no-experimental-global-webcrypto@-22 --no-experimental-import-meta-resolve
--no-experimental-network-imports@-20 --no-experimental-permission@20-20 --no-experimental-print-required-tla@20
--no-experimental-repl-await --no-experimental-require-module@20 --no-experimental-shadow-realm
--no-experimental-sqlite@22 --no-experimental-strip-types@22-22 --no-experimental-transform-types@22
--no-experimental-vm-modules --no-experimental-wasm-modules@-20 --no-experimental-websocket@20
--no-experimental-webstorage@22 --no-extra-info-on-fatal-exception --no-force-async-hooks-checks
--no-force-context-aware --no-force-fips --no-force-node-api-uncaught-exceptions-policy --no-frozen-intrinsics
--no-global-search-paths --no-heap-prof@20 --no-insecure-http-parser --no-inspect --no-inspect-brk
--no-inspect-wait@20 --no-network-family-autoselection@20 --no-node-snapshot --no-openssl-legacy-provider
--no-openssl-shared-config --no-pending-deprecation --no-permission@22 --no-preserve-symlinks
--no-preserve-symlinks-main --no-report-compact --no-report-exclude-env@22 --no-report-exclude-network@20
--no-report-on-fatalerror --no-report-on-signal --no-report-uncaught-exception --no-require-module@24
--no-strip-types@24 --no-test-only --no-test-randomize@24 --no-throw-deprecation --no-tls-max-v1.2 --no-tls-max-v1.3
--no-tls-min-v1.0 --no-tls-min-v1.1 --no-tls-min-v1.2 --no-tls-min-v1.3 --no-trace-atomics-wait@-22
--no-trace-deprecation --no-trace-env@22 --no-trace-env-js-stack@22 --no-trace-env-native-stack@22 --no-trace-exit
--no-trace-promises@20 --no-trace-sigint --no-trace-sync-io --no-trace-tls --no-trace-uncaught --no-trace-warnings
--no-track-heap-objects --no-use-bundled-ca --no-use-env-proxy@22 --no-use-openssl-ca --no-use-system-ca@22
--no-verify-base-objects --no-warnings --no-watch --no-watch-preserve-output --no-zero-fill-buffers
--node-memory-debug --node-snapshot --openssl-config --openssl-legacy-provider --openssl-shared-config
--pending-deprecation --perf-basic-prof --perf-basic-prof-only-functions --perf-prof --perf-prof-unwinding-info
--permission@22 --policy-integrity@-20 --preserve-symlinks --preserve-symlinks-main --prof-process
--redirect-warnings --report-compact --report-dir --report-directory --report-exclude-env@22
--report-exclude-network@20 --report-filename --report-on-fatalerror --report-on-signal --report-signal
--report-uncaught-exception --require --require-module@24 --secure-heap --secure-heap-min --snapshot-blob
--stack-trace-limit --strip-types@24 --test-coverage-branches@22 --test-coverage-exclude@22
--test-coverage-functions@22 --test-coverage-include@22 --test-coverage-lines@22 --test-global-setup@24
--test-isolation@24 --test-name-pattern@22 --test-only --test-random-seed@24 --test-randomize@24 --test-reporter
--test-reporter-destination --test-rerun-failures@24 --test-shard --test-skip-pattern@22 --throw-deprecation --title
--tls-cipher-list --tls-keylog --tls-max-v1.2 --tls-max-v1.3 --tls-min-v1.0 --tls-min-v1.1 --tls-min-v1.2
--tls-min-v1.3 --trace-atomics-wait@-22 --trace-deprecation --trace-env@22 --trace-env-js-stack@22
--trace-env-native-stack@22 --trace-event-categories --trace-event-file-pattern --trace-events-enabled --trace-exit
--trace-promises@20 --trace-require-module@20 --trace-sigint --trace-sync-io --trace-tls --trace-uncaught
--trace-warnings --track-heap-objects --unhandled-rejections --use-bundled-ca --use-env-proxy@22 --use-largepages
--use-openssl-ca --use-system-ca@22 --v8-pool-size --verify-base-objects --warnings --watch --watch-kill-signal@22
--watch-path --watch-preserve-output --zero-fill-buffers -C -r`;

const flags = new Set(require('errors').kindsIn(FLAGS).keys());
const isAmong = flags.has.bind(flags);

/** Dashes, underscores and a value are all the same to it. @param {unknown} flag @returns {boolean} */
function has(flag) {
  const name = typeof flag === 'string' ? flag.replaceAll('_', '-') : '';
  return name.startsWith('-') ? isAmong(name.replace(/=.*/s, '')) : isAmong(`--${name}`) || isAmong(`-${name}`);
}

module.exports = { flags: Object.defineProperty(flags, 'has', { value: has }) };
