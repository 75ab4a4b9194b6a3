// What outlasts a reload. A browser may refuse to store it, which must not stop the page.

/**
 * The tab's own comes first, so that two tabs do not take each other's typing. A new tab gets the latest of any.
 * @param {string} key
 * @returns {any} null if there is none
 */
export function stored(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? localStorage.getItem(key));
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value null to forget it
 * @param {{beyondTab?: boolean}} [options]
 * @returns {boolean} whether it was stored
 */
export function store(key, value, { beyondTab = false } = {}) {
  try {
    const before = sessionStorage.getItem(key) ?? localStorage.getItem(key);
    sessionStorage.setItem(key, JSON.stringify(value));
    if (beyondTab && value !== null) localStorage.setItem(key, JSON.stringify(value));
    else if (localStorage.getItem(key) === before) localStorage.removeItem(key);
    return true;
  } catch {
    return false;
  }
}
