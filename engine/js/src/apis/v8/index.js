// `node:v8`.
'use strict';
const { standIn, coded } = require('errors');

const MIB = 2 ** 20;

/** @returns {Record<string, number>} */
function getHeapStatistics() {
  standIn("the script read the process's memory, which is made up and never changes");
  return {
    total_heap_size: 8 * MIB,
    total_heap_size_executable: 0,
    total_physical_size: 8 * MIB,
    total_available_size: 4090 * MIB,
    used_heap_size: 6 * MIB,
    heap_size_limit: 4096 * MIB,
    malloced_memory: MIB,
    peak_malloced_memory: MIB,
    does_zap_garbage: 0,
    number_of_native_contexts: 1,
    number_of_detached_contexts: 0,
    total_global_handles_size: 0,
    used_global_handles_size: 0,
    external_memory: MIB,
  };
}

/** @returns {object[]} */
function getHeapSpaceStatistics() {
  const { total_heap_size: size, used_heap_size: used } = getHeapStatistics();
  const sizes = { space_size: size, space_used_size: used, space_available_size: size - used };
  return [{ space_name: 'old_space', ...sizes, physical_space_size: size }];
}

function needSnapshot() {
  throw coded(Error, 'ERR_NOT_BUILDING_SNAPSHOT', 'Operation cannot be invoked when not building startup snapshot');
}

const startupSnapshot = {
  isBuildingSnapshot: () => false,
  addSerializeCallback: needSnapshot,
  addDeserializeCallback: needSnapshot,
  setDeserializeMainFunction: needSnapshot,
};

module.exports = { api: { getHeapStatistics, getHeapSpaceStatistics, startupSnapshot } };
