// What real Chromium has, by owner. errors/index.js describes the words.
// Taken from Chromium 156 by scripts/chromium-names/take.mjs. Do not edit.
/* eslint-disable max-len */
'use strict';

module.exports = {
  globalThis: `AbortController() AbortSignal() AbsoluteOrientationSensor() AbstractRange() Accelerometer()
    AggregateError() AnalyserNode() Animation() AnimationEffect() AnimationEvent() AnimationPlaybackEvent()
    AnimationTimeline() AnimationTrigger() Array() ArrayBuffer() AsyncDisposableStack() Atomics{} Attr() Audio()
    AudioBuffer() AudioBufferSourceNode() AudioContext() AudioData() AudioDecoder() AudioDestinationNode()
    AudioEncoder() AudioListener() AudioNode() AudioParam() AudioParamMap() AudioPlaybackStats()
    AudioProcessingEvent() AudioScheduledSourceNode() AudioSinkInfo() AudioWorklet() AudioWorkletNode()
    AuthenticatorAssertionResponse() AuthenticatorAttestationResponse() AuthenticatorResponse()
    BackgroundFetchManager() BackgroundFetchRecord() BackgroundFetchRegistration() BarProp() BaseAudioContext()
    BatteryManager() BeforeInstallPromptEvent() BeforeUnloadEvent() BigInt() BigInt64Array() BigUint64Array()
    BiquadFilterNode() Blob() BlobEvent() Boolean() BroadcastChannel() BrowserCaptureMediaStreamTrack()
    ByteLengthQueuingStrategy() CDATASection() CSPViolationReportBody() CSS{} CSSAnimation() CSSConditionRule()
    CSSContainerRule() CSSCounterStyleRule() CSSFontFaceRule() CSSFontFeatureValuesRule() CSSFontPaletteValuesRule()
    CSSFunctionDeclarations() CSSFunctionDescriptors() CSSFunctionRule() CSSGroupingRule() CSSImageValue()
    CSSImportRule() CSSKeyframeRule() CSSKeyframesRule() CSSKeywordValue() CSSLayerBlockRule()
    CSSLayerStatementRule() CSSMarginRule() CSSMathClamp() CSSMathInvert() CSSMathMax() CSSMathMin() CSSMathNegate()
    CSSMathProduct() CSSMathSum() CSSMathValue() CSSMatrixComponent() CSSMediaRule() CSSNamespaceRule()
    CSSNestedDeclarations() CSSNumericArray() CSSNumericValue() CSSPageRule() CSSPerspective()
    CSSPositionTryDescriptors() CSSPositionTryRule() CSSPositionValue() CSSPropertyRule() CSSPseudoElement()
    CSSRotate() CSSRule() CSSRuleList() CSSScale() CSSScopeRule() CSSSkew() CSSSkewX() CSSSkewY()
    CSSStartingStyleRule() CSSStyleDeclaration() CSSStyleRule() CSSStyleSheet() CSSStyleValue() CSSSupportsRule()
    CSSTransformComponent() CSSTransformValue() CSSTransition() CSSTranslate() CSSUnitValue() CSSUnparsedValue()
    CSSVariableReferenceValue() CSSViewTransitionRule() Cache() CacheStorage() CanvasCaptureMediaStreamTrack()
    CanvasGradient() CanvasPattern() CanvasRenderingContext2D() CaptureController() CaretPosition()
    ChannelMergerNode() ChannelSplitterNode() ChapterInformation() CharacterBoundsUpdateEvent() CharacterData()
    Clipboard() ClipboardChangeEvent() ClipboardEvent() ClipboardItem() CloseEvent() CloseWatcher() CommandEvent()
    Comment() CompositionEvent() CompressionStream() ConstantSourceNode() ContentVisibilityAutoStateChangeEvent()
    ConvolverNode() CookieChangeEvent() CookieStore() CookieStoreManager() CountQueuingStrategy()
    CrashReportContext() CreateMonitor() Credential() CredentialsContainer() CropTarget() Crypto() CryptoKey()
    CustomElementRegistry() CustomEvent() CustomStateSet() DOMError() DOMException() DOMImplementation() DOMMatrix()
    DOMMatrixReadOnly() DOMParser() DOMPoint() DOMPointReadOnly() DOMQuad() DOMRect() DOMRectList()
    DOMRectReadOnly() DOMStringList() DOMStringMap() DOMTokenList() DataTransfer() DataTransferItem()
    DataTransferItemList() DataView() Date() DecompressionStream() DelayNode() DelegatedInkTrailPresenter()
    DeviceMotionEvent() DeviceMotionEventAcceleration() DeviceMotionEventRotationRate() DeviceOrientationEvent()
    DevicePosture() DigitalCredential() DisposableStack() Document() DocumentFragment() DocumentPictureInPicture()
    DocumentPictureInPictureEvent() DocumentTimeline() DocumentType() DragEvent() DynamicsCompressorNode()
    EditContext() Element() ElementInternals() EncodedAudioChunk() EncodedVideoChunk() Error() ErrorEvent()
    EvalError() Event() EventCounts() EventSource() EventTarget() External() EyeDropper() FeaturePolicy()
    FederatedCredential() Fence() FencedFrameConfig() FetchLaterResult() File() FileList() FileReader()
    FileSystemDirectoryHandle() FileSystemFileHandle() FileSystemHandle() FileSystemObserver()
    FileSystemWritableFileStream() FinalizationRegistry() Float16Array() Float32Array() Float64Array() FocusEvent()
    FontData() FontFace() FontFaceSet() FontFaceSetLoadEvent() FormData() FormDataEvent() FragmentDirective()
    Function() GPU() GPUAdapter() GPUAdapterInfo() GPUBindGroup() GPUBindGroupLayout() GPUBuffer() GPUBufferUsage{}
    GPUCanvasContext() GPUColorWrite{} GPUCommandBuffer() GPUCommandEncoder() GPUCompilationInfo()
    GPUCompilationMessage() GPUComputePassEncoder() GPUComputePipeline() GPUDevice() GPUDeviceLostInfo() GPUError()
    GPUExternalTexture() GPUInternalError() GPUMapMode{} GPUOutOfMemoryError() GPUPipelineError()
    GPUPipelineLayout() GPUQuerySet() GPUQueue() GPURenderBundle() GPURenderBundleEncoder() GPURenderPassEncoder()
    GPURenderPipeline() GPUSampler() GPUShaderModule() GPUShaderStage{} GPUSupportedFeatures() GPUSupportedLimits()
    GPUTexture() GPUTextureUsage{} GPUTextureView() GPUUncapturedErrorEvent() GPUValidationError() GainNode()
    Gamepad() GamepadButton() GamepadEvent() GamepadHapticActuator() Geolocation() GeolocationCoordinates()
    GeolocationPosition() GeolocationPositionError() GravitySensor() Gyroscope() HID() HIDConnectionEvent()
    HIDDevice() HIDInputReportEvent() HTMLAllCollection() HTMLAnchorElement() HTMLAreaElement() HTMLAudioElement()
    HTMLBRElement() HTMLBaseElement() HTMLBodyElement() HTMLButtonElement() HTMLCameraElement() HTMLCanvasElement()
    HTMLCollection() HTMLDListElement() HTMLDataElement() HTMLDataListElement() HTMLDetailsElement()
    HTMLDialogElement() HTMLDirectoryElement() HTMLDivElement() HTMLDocument() HTMLElement() HTMLEmbedElement()
    HTMLFencedFrameElement() HTMLFieldSetElement() HTMLFontElement() HTMLFormControlsCollection() HTMLFormElement()
    HTMLFrameElement() HTMLFrameSetElement() HTMLGeolocationElement() HTMLHRElement() HTMLHeadElement()
    HTMLHeadingElement() HTMLHtmlElement() HTMLIFrameElement() HTMLImageElement() HTMLInputElement() HTMLLIElement()
    HTMLLabelElement() HTMLLegendElement() HTMLLinkElement() HTMLMapElement() HTMLMarqueeElement()
    HTMLMediaElement() HTMLMenuElement() HTMLMetaElement() HTMLMeterElement() HTMLMicrophoneElement()
    HTMLModElement() HTMLOListElement() HTMLObjectElement() HTMLOptGroupElement() HTMLOptionElement()
    HTMLOptionsCollection() HTMLOutputElement() HTMLParagraphElement() HTMLParamElement() HTMLPictureElement()
    HTMLPreElement() HTMLProgressElement() HTMLQuoteElement() HTMLScriptElement() HTMLSelectElement()
    HTMLSelectedContentElement() HTMLSlotElement() HTMLSourceElement() HTMLSpanElement() HTMLStyleElement()
    HTMLTableCaptionElement() HTMLTableCellElement() HTMLTableColElement() HTMLTableElement() HTMLTableRowElement()
    HTMLTableSectionElement() HTMLTemplateElement() HTMLTextAreaElement() HTMLTimeElement() HTMLTitleElement()
    HTMLTrackElement() HTMLUListElement() HTMLUnknownElement() HTMLUserMediaElement() HTMLVideoElement()
    HashChangeEvent() Headers() Highlight() HighlightRegistry() History() IDBCursor() IDBCursorWithValue()
    IDBDatabase() IDBFactory() IDBIndex() IDBKeyRange() IDBObjectStore() IDBOpenDBRequest() IDBRecord() IDBRequest()
    IDBTransaction() IDBVersionChangeEvent() IIRFilterNode() IdentityCredential() IdentityCredentialError()
    IdentityProvider() IdleDeadline() IdleDetector() Image() ImageBitmap() ImageBitmapRenderingContext()
    ImageCapture() ImageData() ImageDecoder() ImageTrack() ImageTrackList() Infinity Ink() InputDeviceCapabilities()
    InputDeviceInfo() InputEvent() Int16Array() Int32Array() Int8Array() IntegrityViolationReportBody()
    InteractionContentfulPaint() InterestEvent() IntersectionObserver() IntersectionObserverEntry() Intl{}
    Iterator() JSON{} Keyboard() KeyboardEvent() KeyboardLayoutMap() KeyframeEffect() LanguageDetector()
    LanguageModel() LargestContentfulPaint() LaunchParams() LaunchQueue() LayoutShift() LayoutShiftAttribution()
    LinearAccelerationSensor() Location() Lock() LockManager() MIDIAccess() MIDIConnectionEvent() MIDIInput()
    MIDIInputMap() MIDIMessageEvent() MIDIOutput() MIDIOutputMap() MIDIPort() Map() Math{} MathMLElement()
    MediaCapabilities() MediaDeviceInfo() MediaDevices() MediaElementAudioSourceNode() MediaEncryptedEvent()
    MediaError() MediaKeyMessageEvent() MediaKeySession() MediaKeyStatusMap() MediaKeySystemAccess() MediaKeys()
    MediaList() MediaMetadata() MediaQueryList() MediaQueryListEvent() MediaRecorder() MediaSession() MediaSource()
    MediaSourceHandle() MediaStream() MediaStreamAudioDestinationNode() MediaStreamAudioSourceNode()
    MediaStreamEvent() MediaStreamTrack() MediaStreamTrackAudioStats() MediaStreamTrackEvent()
    MediaStreamTrackGenerator() MediaStreamTrackProcessor() MediaStreamTrackVideoStats() MessageChannel()
    MessageEvent() MessagePort() MimeType() MimeTypeArray() MouseEvent() MutationObserver() MutationRecord() NaN
    NamedNodeMap() NavigateEvent() Navigation() NavigationActivation() NavigationCurrentEntryChangeEvent()
    NavigationDestination() NavigationHistoryEntry() NavigationPrecommitController() NavigationPreloadManager()
    NavigationTransition() Navigator() NavigatorLogin() NavigatorManagedData() NavigatorUAData()
    NetworkInformation() Node() NodeFilter() NodeIterator() NodeList() NodeRange() NotRestoredReasonDetails()
    NotRestoredReasons() Notification() Number() OTPCredential() Object() Observable() OfflineAudioCompletionEvent()
    OfflineAudioContext() OffscreenCanvas() OffscreenCanvasRenderingContext2D() OpaqueRange() Option()
    OrientationSensor() Origin() OscillatorNode() OverconstrainedError() PERSISTENT=1 PageRevealEvent()
    PageSwapEvent() PageTransitionEvent() PannerNode() PasswordCredential() Path2D() PaymentAddress()
    PaymentManager() PaymentMethodChangeEvent() PaymentRequest() PaymentRequestUpdateEvent() PaymentResponse()
    Performance() PerformanceElementTiming() PerformanceEntry() PerformanceEventTiming()
    PerformanceLongAnimationFrameTiming() PerformanceLongTaskTiming() PerformanceMark() PerformanceMeasure()
    PerformanceNavigation() PerformanceNavigationTiming() PerformanceObserver() PerformanceObserverEntryList()
    PerformancePaintTiming() PerformanceResourceTiming() PerformanceScriptTiming() PerformanceServerTiming()
    PerformanceSoftNavigation() PerformanceTiming() PerformanceTimingConfidence() PeriodicSyncManager()
    PeriodicWave() PermissionStatus() Permissions() PermissionsPolicy() PictureInPictureEvent()
    PictureInPictureWindow() Plugin() PluginArray() PointerEvent() PopStateEvent() Presentation()
    PresentationAvailability() PresentationConnection() PresentationConnectionAvailableEvent()
    PresentationConnectionCloseEvent() PresentationConnectionList() PresentationReceiver() PresentationRequest()
    PressureObserver() PressureRecord() ProcessingInstruction() Profiler() ProgressEvent() Promise()
    PromiseRejectionEvent() ProtectedAudience() Proxy() PublicKeyCredential() PushManager() PushSubscription()
    PushSubscriptionOptions() QuotaExceededError() RTCCertificate() RTCDTMFSender() RTCDTMFToneChangeEvent()
    RTCDataChannel() RTCDataChannelEvent() RTCDtlsTransport() RTCEncodedAudioFrame() RTCEncodedVideoFrame()
    RTCError() RTCErrorEvent() RTCIceCandidate() RTCIceTransport() RTCPeerConnection()
    RTCPeerConnectionIceErrorEvent() RTCPeerConnectionIceEvent() RTCRtpReceiver() RTCRtpScriptTransform()
    RTCRtpSender() RTCRtpTransceiver() RTCSctpTransport() RTCSessionDescription() RTCStatsReport() RTCTrackEvent()
    RadioNodeList() Range() RangeError() ReadableByteStreamController() ReadableStream() ReadableStreamBYOBReader()
    ReadableStreamBYOBRequest() ReadableStreamDefaultController() ReadableStreamDefaultReader() ReferenceError()
    Reflect{} RegExp() RelativeOrientationSensor() RemotePlayback() ReportBody() ReportingObserver() Request()
    ResizeObserver() ResizeObserverEntry() ResizeObserverSize() Response() RestrictionTarget() SVGAElement()
    SVGAngle() SVGAnimateElement() SVGAnimateMotionElement() SVGAnimateTransformElement() SVGAnimatedAngle()
    SVGAnimatedBoolean() SVGAnimatedEnumeration() SVGAnimatedInteger() SVGAnimatedLength() SVGAnimatedLengthList()
    SVGAnimatedNumber() SVGAnimatedNumberList() SVGAnimatedPreserveAspectRatio() SVGAnimatedRect()
    SVGAnimatedString() SVGAnimatedTransformList() SVGAnimationElement() SVGCircleElement() SVGClipPathElement()
    SVGComponentTransferFunctionElement() SVGDefsElement() SVGDescElement() SVGElement() SVGEllipseElement()
    SVGFEBlendElement() SVGFEColorMatrixElement() SVGFEComponentTransferElement() SVGFECompositeElement()
    SVGFEConvolveMatrixElement() SVGFEDiffuseLightingElement() SVGFEDisplacementMapElement()
    SVGFEDistantLightElement() SVGFEDropShadowElement() SVGFEFloodElement() SVGFEFuncAElement() SVGFEFuncBElement()
    SVGFEFuncGElement() SVGFEFuncRElement() SVGFEGaussianBlurElement() SVGFEImageElement() SVGFEMergeElement()
    SVGFEMergeNodeElement() SVGFEMorphologyElement() SVGFEOffsetElement() SVGFEPointLightElement()
    SVGFESpecularLightingElement() SVGFESpotLightElement() SVGFETileElement() SVGFETurbulenceElement()
    SVGFilterElement() SVGForeignObjectElement() SVGGElement() SVGGeometryElement() SVGGradientElement()
    SVGGraphicsElement() SVGImageElement() SVGLength() SVGLengthList() SVGLineElement() SVGLinearGradientElement()
    SVGMPathElement() SVGMarkerElement() SVGMaskElement() SVGMatrix() SVGMetadataElement() SVGNumber()
    SVGNumberList() SVGPathElement() SVGPatternElement() SVGPoint() SVGPointList() SVGPolygonElement()
    SVGPolylineElement() SVGPreserveAspectRatio() SVGRadialGradientElement() SVGRect() SVGRectElement()
    SVGSVGElement() SVGScriptElement() SVGSetElement() SVGStopElement() SVGStringList() SVGStyleElement()
    SVGSwitchElement() SVGSymbolElement() SVGTSpanElement() SVGTextContentElement() SVGTextElement()
    SVGTextPathElement() SVGTextPositioningElement() SVGTitleElement() SVGTransform() SVGTransformList()
    SVGUnitTypes() SVGUseElement() SVGViewElement() Sanitizer() Scheduler() Scheduling() Screen() ScreenDetailed()
    ScreenDetails() ScreenOrientation() ScriptProcessorNode() ScrollTimeline() SecurityPolicyViolationEvent()
    Selection() Sensor() SensorErrorEvent() Serial() SerialPort() ServiceWorker() ServiceWorkerContainer()
    ServiceWorkerRegistration() Set() ShadowRoot() SharedWorker() SnapEvent() SourceBuffer() SourceBufferList()
    SpeechGrammar() SpeechGrammarList() SpeechRecognition() SpeechRecognitionErrorEvent() SpeechRecognitionEvent()
    SpeechRecognitionPhrase() SpeechSynthesis() SpeechSynthesisErrorEvent() SpeechSynthesisEvent()
    SpeechSynthesisUtterance() SpeechSynthesisVoice() StaticRange() StereoPannerNode() Storage() StorageBucket()
    StorageBucketManager() StorageEvent() StorageManager() String() StylePropertyMap() StylePropertyMapReadOnly()
    StyleSheet() StyleSheetList() SubmitEvent() Subscriber() SubtleCrypto() Summarizer() SuppressedError() Symbol()
    SyncManager() SyntaxError() TEMPORARY=0 TaskAttributionTiming() TaskController() TaskPriorityChangeEvent()
    TaskSignal() Temporal{} Text() TextDecoder() TextDecoderStream() TextEncoder() TextEncoderStream() TextEvent()
    TextFormat() TextFormatUpdateEvent() TextMetrics() TextTrack() TextTrackCue() TextTrackCueList() TextTrackList()
    TextUpdateEvent() TimeRanges() TimelineTrigger() TimelineTriggerRange() TimelineTriggerRangeList() ToggleEvent()
    Touch() TouchEvent() TouchList() TrackEvent() TransformStream() TransformStreamDefaultController()
    TransitionEvent() Translator() TreeWalker() TrustedHTML() TrustedScript() TrustedScriptURL() TrustedTypePolicy()
    TrustedTypePolicyFactory() TypeError() UIEvent() URIError() URL() URLPattern() URLSearchParams() USB()
    USBAlternateInterface() USBConfiguration() USBConnectionEvent() USBDevice() USBEndpoint() USBInTransferResult()
    USBInterface() USBIsochronousInTransferPacket() USBIsochronousInTransferResult()
    USBIsochronousOutTransferPacket() USBIsochronousOutTransferResult() USBOutTransferResult() Uint16Array()
    Uint32Array() Uint8Array() Uint8ClampedArray() UserActivation() VTTCue() ValidityState() VideoColorSpace()
    VideoDecoder() VideoEncoder() VideoFrame() VideoPlaybackQuality() ViewTimeline() ViewTransition()
    ViewTransitionTypeSet() Viewport() VirtualKeyboard() VirtualKeyboardGeometryChangeEvent() VisibilityStateEntry()
    VisualViewport() WGSLLanguageFeatures() WakeLock() WakeLockSentinel() WaveShaperNode() WeakMap() WeakRef()
    WeakSet() WebAssembly{} WebGL2RenderingContext() WebGLActiveInfo() WebGLBuffer() WebGLContextEvent()
    WebGLFramebuffer() WebGLObject() WebGLProgram() WebGLQuery() WebGLRenderbuffer() WebGLRenderingContext()
    WebGLSampler() WebGLShader() WebGLShaderPrecisionFormat() WebGLSync() WebGLTexture() WebGLTransformFeedback()
    WebGLUniformLocation() WebGLVertexArrayObject() WebKitCSSMatrix() WebKitMutationObserver() WebSocket()
    WebSocketError() WebSocketStream() WebTransport() WebTransportBidirectionalStream()
    WebTransportDatagramDuplexStream() WebTransportError() WheelEvent() Window() WindowControlsOverlay()
    WindowControlsOverlayGeometryChangeEvent() Worker() Worklet() WritableStream() WritableStreamDefaultController()
    WritableStreamDefaultWriter() XMLDocument() XMLHttpRequest() XMLHttpRequestEventTarget() XMLHttpRequestUpload()
    XMLSerializer() XPathEvaluator() XPathExpression() XPathResult() XRAnchor() XRAnchorSet()
    XRBoundedReferenceSpace() XRCPUDepthInformation() XRCamera() XRCompositionLayer() XRCubeLayer()
    XRCylinderLayer() XRDOMOverlayState() XRDepthInformation() XREquirectLayer() XRFrame() XRHand()
    XRHitTestResult() XRHitTestSource() XRInputSource() XRInputSourceArray() XRInputSourceEvent()
    XRInputSourcesChangeEvent() XRJointPose() XRJointSpace() XRLayer() XRLayerEvent() XRLightEstimate()
    XRLightProbe() XRPlane() XRPlaneSet() XRPose() XRProjectionLayer() XRQuadLayer() XRRay() XRReferenceSpace()
    XRReferenceSpaceEvent() XRRenderState() XRRigidTransform() XRSession() XRSessionEvent() XRSpace() XRSubImage()
    XRSystem() XRTransientInputHitTestResult() XRTransientInputHitTestSource() XRView() XRViewerPose() XRViewport()
    XRVisibilityMaskChangeEvent() XRWebGLBinding() XRWebGLDepthInformation() XRWebGLLayer() XRWebGLSubImage()
    XSLTProcessor() addEventListener() alert() atob() blur() btoa() caches{} cancelAnimationFrame()
    cancelIdleCallback() captureEvents() chrome{} clearInterval() clearTimeout() clientInformation close()
    closed=false confirm() console{} cookieStore{} crashReport{} createImageBitmap() credentialless=false
    crossOriginIsolated=false crypto{} customElements{} decodeURI() decodeURIComponent() devicePixelRatio=1
    dispatchEvent() document{} documentPictureInPicture{} encodeURI() encodeURIComponent() escape() eval()
    event=undefined external{} fence=null fetch() fetchLater() find() focus() frameElement=null frames{}
    getComputedStyle() getScreenDetails() getSelection() globalThis{} history{} indexedDB{} innerHeight=600
    innerWidth=800 isFinite() isNaN() isSecureContext=true launchQueue{} length=0 localStorage{} location{}
    locationbar{} matchMedia() menubar{} moveBy() moveTo() name="" navigation{} navigator{} offscreenBuffering=true
    onabort=null onafterprint=null onanimationcancel=null onanimationend=null onanimationiteration=null
    onanimationstart=null onappinstalled=null onauxclick=null onbeforeinput=null onbeforeinstallprompt=null
    onbeforematch=null onbeforeprint=null onbeforetoggle=null onbeforeunload=null onbeforexrselect=null onblur=null
    oncancel=null oncanplay=null oncanplaythrough=null onchange=null onclick=null onclose=null oncommand=null
    oncontentvisibilityautostatechange=null oncontextlost=null oncontextmenu=null oncontextrestored=null
    oncuechange=null ondblclick=null ondevicemotion=null ondeviceorientation=null ondeviceorientationabsolute=null
    ondrag=null ondragend=null ondragenter=null ondragleave=null ondragover=null ondragstart=null ondrop=null
    ondurationchange=null onemptied=null onended=null onerror=null onfocus=null onformdata=null
    ongamepadconnected=null ongamepaddisconnected=null ongotpointercapture=null onhashchange=null oninput=null
    oninvalid=null onkeydown=null onkeypress=null onkeyup=null onlanguagechange=null onload=null onloadeddata=null
    onloadedmetadata=null onloadstart=null onlostpointercapture=null onmessage=null onmessageerror=null
    onmousedown=null onmouseenter=null onmouseleave=null onmousemove=null onmouseout=null onmouseover=null
    onmouseup=null onmousewheel=null onoffline=null ononline=null onpagehide=null onpagereveal=null onpageshow=null
    onpageswap=null onpause=null onplay=null onplaying=null onpointercancel=null onpointerdown=null
    onpointerenter=null onpointerleave=null onpointermove=null onpointerout=null onpointerover=null
    onpointerrawupdate=null onpointerup=null onpopstate=null onprogress=null onratechange=null
    onrejectionhandled=null onreset=null onresize=null onscroll=null onscrollend=null onscrollsnapchange=null
    onscrollsnapchanging=null onsearch=null onsecuritypolicyviolation=null onseeked=null onseeking=null
    onselect=null onselectionchange=null onselectstart=null onslotchange=null onstalled=null onstorage=null
    onsubmit=null onsuspend=null ontimeupdate=null ontoggle=null ontransitioncancel=null ontransitionend=null
    ontransitionrun=null ontransitionstart=null onunhandledrejection=null onunload=null onvolumechange=null
    onwaiting=null onwebkitanimationend=null onwebkitanimationiteration=null onwebkitanimationstart=null
    onwebkittransitionend=null onwheel=null open() opener=null origin originAgentCluster=true outerHeight outerWidth
    pageXOffset=0 pageYOffset=0 parent{} parseFloat() parseInt() performance{} personalbar{} postMessage() print()
    prompt() queryLocalFonts() queueMicrotask() releaseEvents() removeEventListener() reportError()
    requestAnimationFrame() requestIdleCallback() requestResize() resizeBy() resizeTo() scheduler{} screen{}
    screenLeft screenTop screenX screenY scroll() scrollBy() scrollTo() scrollX=0 scrollY=0 scrollbars{} self{}
    sessionStorage{} setInterval() setTimeout() showDirectoryPicker() showOpenFilePicker() showSaveFilePicker()
    speechSynthesis{} status="" statusbar{} stop() structuredClone() styleMedia{} toolbar{} top{} trustedTypes{}
    undefined=undefined unescape() viewport{} visualViewport{} webkitCancelAnimationFrame() webkitMediaStream()
    webkitRTCPeerConnection() webkitRequestAnimationFrame() webkitRequestFileSystem()
    webkitResolveLocalFileSystemURL() webkitSpeechGrammar() webkitSpeechGrammarList() webkitSpeechRecognition()
    webkitSpeechRecognitionError() webkitSpeechRecognitionEvent() webkitURL() when() window{}`,
  worker: `AbortController() AbortSignal() AggregateError() Array() ArrayBuffer() AsyncDisposableStack() Atomics{}
    AudioData() AudioDecoder() AudioEncoder() BackgroundFetchManager() BackgroundFetchRecord()
    BackgroundFetchRegistration() BigInt() BigInt64Array() BigUint64Array() Blob() Boolean() BroadcastChannel()
    ByteLengthQueuingStrategy() CSSKeywordValue() CSSMathClamp() CSSMathInvert() CSSMathMax() CSSMathMin()
    CSSMathNegate() CSSMathProduct() CSSMathSum() CSSMathValue() CSSNumericArray() CSSNumericValue() CSSSkewX()
    CSSSkewY() CSSStyleValue() CSSUnitValue() CSSUnparsedValue() Cache() CacheStorage() CanvasGradient()
    CanvasPattern() CloseEvent() CompressionStream() CountQueuingStrategy() CreateMonitor() CropTarget() Crypto()
    CryptoKey() CustomEvent() DOMException() DOMMatrix() DOMMatrixReadOnly() DOMPoint() DOMPointReadOnly() DOMQuad()
    DOMRect() DOMRectReadOnly() DOMStringList() DataView() Date() DecompressionStream() DedicatedWorkerGlobalScope()
    DisposableStack() EncodedAudioChunk() EncodedVideoChunk() Error() ErrorEvent() EvalError() Event() EventSource()
    EventTarget() File() FileList() FileReader() FileReaderSync() FileSystemDirectoryHandle() FileSystemFileHandle()
    FileSystemHandle() FileSystemObserver() FileSystemSyncAccessHandle() FileSystemWritableFileStream()
    FinalizationRegistry() Float16Array() Float32Array() Float64Array() FontFace() FontFaceSet() FormData()
    Function() GPU() GPUAdapter() GPUAdapterInfo() GPUBindGroup() GPUBindGroupLayout() GPUBuffer() GPUBufferUsage{}
    GPUCanvasContext() GPUColorWrite{} GPUCommandBuffer() GPUCommandEncoder() GPUCompilationInfo()
    GPUCompilationMessage() GPUComputePassEncoder() GPUComputePipeline() GPUDevice() GPUDeviceLostInfo() GPUError()
    GPUExternalTexture() GPUInternalError() GPUMapMode{} GPUOutOfMemoryError() GPUPipelineError()
    GPUPipelineLayout() GPUQuerySet() GPUQueue() GPURenderBundle() GPURenderBundleEncoder() GPURenderPassEncoder()
    GPURenderPipeline() GPUSampler() GPUShaderModule() GPUShaderStage{} GPUSupportedFeatures() GPUSupportedLimits()
    GPUTexture() GPUTextureUsage{} GPUTextureView() GPUUncapturedErrorEvent() GPUValidationError() HID()
    HIDConnectionEvent() HIDDevice() HIDInputReportEvent() Headers() IDBCursor() IDBCursorWithValue() IDBDatabase()
    IDBFactory() IDBIndex() IDBKeyRange() IDBObjectStore() IDBOpenDBRequest() IDBRecord() IDBRequest()
    IDBTransaction() IDBVersionChangeEvent() IdleDetector() ImageBitmap() ImageBitmapRenderingContext() ImageData()
    ImageDecoder() ImageTrack() ImageTrackList() Infinity Int16Array() Int32Array() Int8Array() Intl{} Iterator()
    JSON{} Lock() LockManager() Map() Math{} MediaCapabilities() MediaSource() MediaSourceHandle() MessageChannel()
    MessageEvent() MessagePort() NaN NavigationPreloadManager() NavigatorUAData() NetworkInformation()
    Notification() Number() Object() Observable() OffscreenCanvas() OffscreenCanvasRenderingContext2D() Origin()
    PERSISTENT=1 Path2D() Performance() PerformanceEntry() PerformanceMark() PerformanceMeasure()
    PerformanceObserver() PerformanceObserverEntryList() PerformanceResourceTiming() PerformanceServerTiming()
    PeriodicSyncManager() PermissionStatus() Permissions() PressureObserver() PressureRecord() ProgressEvent()
    Promise() PromiseRejectionEvent() Proxy() PushManager() PushSubscription() PushSubscriptionOptions()
    QuotaExceededError() RTCDataChannel() RTCEncodedAudioFrame() RTCEncodedVideoFrame() RTCRtpScriptTransformer()
    RTCTransformEvent() RangeError() ReadableByteStreamController() ReadableStream() ReadableStreamBYOBReader()
    ReadableStreamBYOBRequest() ReadableStreamDefaultController() ReadableStreamDefaultReader() ReferenceError()
    Reflect{} RegExp() ReportBody() ReportingObserver() Request() Response() RestrictionTarget() Scheduler()
    SecurityPolicyViolationEvent() Serial() SerialPort() ServiceWorkerRegistration() Set() SourceBuffer()
    SourceBufferList() StorageBucket() StorageBucketManager() StorageManager() String() Subscriber() SubtleCrypto()
    SuppressedError() Symbol() SyncManager() SyntaxError() TEMPORARY=0 TaskController() TaskPriorityChangeEvent()
    TaskSignal() Temporal{} TextDecoder() TextDecoderStream() TextEncoder() TextEncoderStream() TextMetrics()
    TransformStream() TransformStreamDefaultController() TrustedHTML() TrustedScript() TrustedScriptURL()
    TrustedTypePolicy() TrustedTypePolicyFactory() TypeError() URIError() URL() URLPattern() URLSearchParams() USB()
    USBAlternateInterface() USBConfiguration() USBConnectionEvent() USBDevice() USBEndpoint() USBInTransferResult()
    USBInterface() USBIsochronousInTransferPacket() USBIsochronousInTransferResult()
    USBIsochronousOutTransferPacket() USBIsochronousOutTransferResult() USBOutTransferResult() Uint16Array()
    Uint32Array() Uint8Array() Uint8ClampedArray() UserActivation() VideoColorSpace() VideoDecoder() VideoEncoder()
    VideoFrame() WGSLLanguageFeatures() WeakMap() WeakRef() WeakSet() WebAssembly{} WebGL2RenderingContext()
    WebGLActiveInfo() WebGLBuffer() WebGLContextEvent() WebGLFramebuffer() WebGLObject() WebGLProgram() WebGLQuery()
    WebGLRenderbuffer() WebGLRenderingContext() WebGLSampler() WebGLShader() WebGLShaderPrecisionFormat()
    WebGLSync() WebGLTexture() WebGLTransformFeedback() WebGLUniformLocation() WebGLVertexArrayObject() WebSocket()
    WebSocketError() WebSocketStream() WebTransport() WebTransportBidirectionalStream()
    WebTransportDatagramDuplexStream() WebTransportError() Worker() WorkerGlobalScope() WorkerLocation()
    WorkerNavigator() WritableStream() WritableStreamDefaultController() WritableStreamDefaultWriter()
    XMLHttpRequest() XMLHttpRequestEventTarget() XMLHttpRequestUpload() addEventListener() atob() btoa() caches{}
    cancelAnimationFrame() clearInterval() clearTimeout() close() console{} createImageBitmap()
    crossOriginIsolated=false crypto{} decodeURI() decodeURIComponent() dispatchEvent() encodeURI()
    encodeURIComponent() escape() eval() fetch() fonts{} globalThis{} importScripts() indexedDB{} isFinite() isNaN()
    isSecureContext=true location{} name="" navigator{} onerror=null onlanguagechange=null onmessage=null
    onmessageerror=null onrejectionhandled=null onrtctransform=null onunhandledrejection=null origin parseFloat()
    parseInt() performance{} postMessage() queueMicrotask() removeEventListener() reportError()
    requestAnimationFrame() scheduler{} self{} setInterval() setTimeout() structuredClone() trustedTypes{}
    undefined=undefined unescape() webkitRequestFileSystem() webkitRequestFileSystemSync()
    webkitResolveLocalFileSystemSyncURL() webkitResolveLocalFileSystemURL() when()`,
  navigator: `adAuctionComponents() appCodeName="Mozilla" appName="Netscape"
    appVersion="5.0\\u0020(X11;\\u0020Linux\\u0020x86_64)\\u0020AppleWebKit/537.36\\u0020(KHTML,\\u0020like\\u0020Gecko)\\u0020HeadlessChrome/156.0.0.0\\u0020Safari/537.36"
    canLoadAdAuctionFencedFrame() clearAppBadge() clearOriginJoinedAdInterestGroups() clipboard{} connection{}
    cookieEnabled=true cpuPerformance createAuctionNonce() credentials{} deprecatedReplaceInURN()
    deprecatedRunAdAuctionEnforcesKAnonymity=false deprecatedURNToURL() deviceMemory devicePosture{} doNotTrack=null
    geolocation{} getBattery() getGamepads() getInstalledRelatedApps() getInterestGroupAdAuctionData()
    getUserMedia() gpu{} hardwareConcurrency hid{} ink{} javaEnabled() joinAdInterestGroup() keyboard{}
    language="en-US" languages=["en-US","en"] leaveAdInterestGroup() locks{} login{} managed{} maxTouchPoints=0
    mediaCapabilities{} mediaDevices{} mediaSession{} mimeTypes{} onLine=true pdfViewerEnabled=true permissions{}
    platform="Linux\\u0020x86_64" plugins{} presentation{} product="Gecko" productSub="20030107" protectedAudience{}
    registerProtocolHandler() requestMIDIAccess() requestMediaKeySystemAccess() runAdAuction() scheduling{}
    sendBeacon() serial{} serviceWorker{} setAppBadge() storage{} storageBuckets{} unregisterProtocolHandler()
    updateAdInterestGroups() usb{} userActivation{}
    userAgent="Mozilla/5.0\\u0020(X11;\\u0020Linux\\u0020x86_64)\\u0020AppleWebKit/537.36\\u0020(KHTML,\\u0020like\\u0020Gecko)\\u0020HeadlessChrome/156.0.0.0\\u0020Safari/537.36"
    userAgentData{} vendor="Google\\u0020Inc." vendorSub="" vibrate() virtualKeyboard{} wakeLock{} webdriver=false
    webkitGetUserMedia() webkitPersistentStorage{} webkitTemporaryStorage{} windowControlsOverlay{} xr{}`,
  'navigator.scheduling': `isInputPending()`,
  screen: `addEventListener() availHeight=600 availLeft=0 availTop=0 availWidth=800 colorDepth=24 dispatchEvent()
    height=600 isExtended=false onchange=null orientation{} pixelDepth=24 removeEventListener() when() width=800`,
  performance: `addEventListener() clearMarks() clearMeasures() clearResourceTimings() dispatchEvent()
    eventCounts{} getEntries() getEntriesByName() getEntriesByType() interactionCount mark() measure() memory{}
    navigation{} now() onresourcetimingbufferfull=null removeEventListener() setResourceTimingBufferSize()
    timeOrigin timing{} toJSON() when()`,
  console: `assert() clear() context() count() countReset() createTask() debug() dir() dirxml() error() group()
    groupCollapsed() groupEnd() info() log() memory{} profile() profileEnd() table() time() timeEnd() timeLog()
    timeStamp() trace() warn()`,
  crypto: `getRandomValues() randomUUID() subtle{}`,
  location: `ancestorOrigins{} assign() hash="" host hostname href origin pathname="/" port protocol="http:"
    reload() replace() search="" toString() valueOf()`,
  history: `back() forward() go() length=1 pushState() replaceState() scrollRestoration="auto" state=null`,
  scheduler: `postTask() yield()`,
  CSS: `Hz() Q() cap() ch() cm() cqb() cqh() cqi() cqmax() cqmin() cqw() deg() dpcm() dpi() dppx() dvb() dvh()
    dvi() dvmax() dvmin() dvw() em() escape() ex() fr() grad() highlights{} ic() in() kHz() lh() lvb() lvh() lvi()
    lvmax() lvmin() lvw() mm() ms() number() paintWorklet{} pc() percent() pt() px() rad() rcap() rch()
    registerProperty() rem() rex() ric() rlh() s() supports() svb() svh() svi() svmax() svmin() svw() turn() vb()
    vh() vi() vmax() vmin() vw() x()`,
  Intl: `Collator() DateTimeFormat() DisplayNames() DurationFormat() ListFormat() Locale() NumberFormat()
    PluralRules() RelativeTimeFormat() Segmenter() getCanonicalLocales() supportedValuesOf() v8BreakIterator()`,
  WebAssembly: `CompileError() Exception() Global() Instance() JSTag{} LinkError() Memory() Module() RuntimeError()
    SuspendError() Suspending() Table() Tag() compile() compileStreaming() instantiate() instantiateStreaming()
    promising() validate()`,
  customElements: `define() get() getName() initialize() upgrade() whenDefined()`,
  trustedTypes: `createPolicy() defaultPolicy=null emptyHTML{} emptyScript{} getAttributeType() getPropertyType()
    getTypeMapping() isHTML() isScript() isScriptURL()`,
  'Blob.prototype': `arrayBuffer() bytes() size slice() stream() text() textStream() type`,
  'File.prototype': `lastModified lastModifiedDate name webkitRelativePath`,
  'FormData.prototype': `append() delete() entries() forEach() get() getAll() has() keys() set() values()`,
  'Headers.prototype': `append() delete() entries() forEach() get() getSetCookie() has() keys() set() values()`,
  'Request.prototype': `arrayBuffer() blob() body bodyUsed bytes() cache clone() credentials destination duplex
    formData() headers integrity isHistoryNavigation isReloadNavigation json() keepalive method mode redirect
    referrer referrerPolicy signal targetAddressSpace text() textStream() url`,
  'Response.prototype': `arrayBuffer() blob() body bodyUsed bytes() clone() formData() headers json() ok redirected
    status statusText text() textStream() type url`,
  'ReadableStream.prototype': `cancel() getReader() locked pipeThrough() pipeTo() tee() values()`,
  'WritableStream.prototype': `abort() close() getWriter() locked`,
  'AbortSignal.prototype': `aborted onabort reason throwIfAborted()`,
  'MessagePort.prototype': `close() onmessage onmessageerror postMessage() start()`,
  'Worker.prototype': `onerror onmessage postMessage() terminate()`,
  'MutationObserver.prototype': `disconnect() observe() takeRecords()`,
  'ResizeObserver.prototype': `disconnect() observe() unobserve()`,
  'IntersectionObserver.prototype': `delay disconnect() observe() root rootMargin scrollMargin takeRecords()
    thresholds trackVisibility unobserve()`,
  'PerformanceObserver.prototype': `disconnect() observe() takeRecords()`,
  'Event.prototype': `AT_TARGET=2 BUBBLING_PHASE=3 CAPTURING_PHASE=1 NONE=0 bubbles cancelBubble cancelable
    composed composedPath() currentTarget defaultPrevented eventPhase initEvent() preventDefault() returnValue
    srcElement stopImmediatePropagation() stopPropagation() target timeStamp type`,
  'IntersectionObserverEntry.prototype': `boundingClientRect intersectionRatio intersectionRect isIntersecting
    isVisible rootBounds target time`,
  'ResizeObserverEntry.prototype': `borderBoxSize contentBoxSize contentRect devicePixelContentBoxSize target`,
  'XMLHttpRequest.prototype': `DONE=4 HEADERS_RECEIVED=2 LOADING=3 OPENED=1 UNSENT=0 abort()
    getAllResponseHeaders() getResponseHeader() onreadystatechange open() overrideMimeType() readyState response
    responseText responseType responseURL responseXML send() setAttributionReporting() setPrivateToken()
    setRequestHeader() status statusText timeout upload withCredentials`,
  'WebSocket.prototype': `CLOSED=3 CLOSING=2 CONNECTING=0 OPEN=1 binaryType bufferedAmount close() extensions
    onclose onerror onmessage onopen protocol readyState send() url`,
  'Range.prototype': `END_TO_END=2 END_TO_START=3 START_TO_END=1 START_TO_START=0 cloneContents() cloneRange()
    collapse() commonAncestorContainer compareBoundaryPoints() comparePoint() createContextualFragment()
    deleteContents() detach() expand() extractContents() getBoundingClientRect() getClientRects() insertNode()
    intersectsNode() isPointInRange() selectNode() selectNodeContents() setEnd() setEndAfter() setEndBefore()
    setStart() setStartAfter() setStartBefore() surroundContents() toString()`,
  'DOMParser.prototype': `parseFromString()`,
  NodeFilter: `FILTER_ACCEPT=1 FILTER_REJECT=2 FILTER_SKIP=3 SHOW_ALL=4294967295 SHOW_ATTRIBUTE=2
    SHOW_CDATA_SECTION=8 SHOW_COMMENT=128 SHOW_DOCUMENT=256 SHOW_DOCUMENT_FRAGMENT=1024 SHOW_DOCUMENT_TYPE=512
    SHOW_ELEMENT=1 SHOW_ENTITY=32 SHOW_ENTITY_REFERENCE=16 SHOW_NOTATION=2048 SHOW_PROCESSING_INSTRUCTION=64
    SHOW_TEXT=4`,
  WebSocket: `CLOSED=3 CLOSING=2 CONNECTING=0 OPEN=1`,
  XMLHttpRequest: `DONE=4 HEADERS_RECEIVED=2 LOADING=3 OPENED=1 UNSENT=0`,
  Notification: `maxActions=2 permission="default" requestPermission()`,
  PerformanceObserver: `supportedEntryTypes=["element","event","first-input","interaction-contentful-paint","largest-contentful-paint","layout-shift","long-animation-frame","longtask","mark","measure","navigation","paint","resource","soft-navigation","visibility-state"]`,
};
