// What real Chromium has, by owner. errors/index.js describes the words.
'use strict';

/** @type {Record<string, string>} */
module.exports = {
  globalThis: `WebAssembly{} Intl{} BroadcastChannel() PerformanceObserver()
    Request() FormData() URLSearchParams() ReadableStream() WritableStream() TransformStream() CompressionStream()
    DecompressionStream() TextEncoderStream() TextDecoderStream()
    File() crypto{} navigator{} WebSocket() EventSource() XMLHttpRequest() localStorage{} sessionStorage{} indexedDB{}
    caches{} location{} history{} screen{} alert() confirm() prompt() open() getComputedStyle() matchMedia()
    ResizeObserver() IntersectionObserver() Image() Audio() AudioContext() FileReader() DOMParser() customElements{}
    SharedWorker() Notification() OffscreenCanvas() createImageBitmap() scrollTo() scrollBy() innerWidth innerHeight
    scrollX scrollY devicePixelRatio getSelection() RTCPeerConnection() CSS{} Animation() cookieStore{}
    visualViewport{} ReportingObserver() DocumentFragment() PointerEvent()`,
};
