// What dagre imports from lodash-es, out of one file rather than that package's hundreds.
import 'lodash/lodash.min.js';

export const {
  clone, cloneDeep, constant, defaults, each, filter, find, flatten, forEach, forIn, forOwn, has, isArray, isEmpty, isFunction,
  isUndefined, keys, last, map, mapValues, max, merge, min, minBy, now, pick, range, reduce, size, sortBy, transform, union,
  uniqueId, values, zipObject,
} = globalThis._;
