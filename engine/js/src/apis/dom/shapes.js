// The DOM's interfaces. scripts/chromium-names/survey.js describes the fields.
// Taken from Chromium 156 by scripts/chromium-names/take.mjs. Do not edit.
'use strict';

module.exports = {
  HTMLAnchorElement: {
    parent: 'HTMLElement',
    tags: `a`,
    members: `hash host hostname interestForElement=null origin password pathname port protocol relList{} search
      text toString() username`,
    reflect: `attributionSrc,,text,"" charset,,text,"" coords,,text,"" download,,text,"" href,,url,""
      hrefTranslate,,text,"" hreflang,,text,"" name,,text,"" ping,,text,"" referrerPolicy,,choice,"" rel,,text,""
      rev,,text,"" shape,,text,"" target,,text,"" type,,text,""`,
  },
  HTMLElement: {
    parent: 'Element',
    tags: `abbr address article aside b bdi bdo cite code dd dfn dt em figcaption figure footer header hgroup i kbd
      main mark nav noscript rp rt ruby s samp search section small strong sub summary sup u var wbr`,
    members: `attachInternals() attributeStyleMap{} blur() click() dataset{} editContext=null focus() focusGroup{}
      hidePopover() innerText isContentEditable nonce offsetHeight offsetLeft offsetParent offsetTop offsetWidth
      outerText showPopover() style{} togglePopover()`,
    readOnly: `attributeStyleMap dataset`,
    reflect: `accessKey,,text,"" autocapitalize,,choice,"" autocorrect,,word,true,"on","off" autofocus,,flag
      contentEditable,,choice,"inherit" dir,,choice,"" draggable,,word,false,"true","false" enterKeyHint,,choice,""
      focusGroupStart,,flag hidden,,flag inert,,flag inputMode,,choice,"" lang,,text,"" popover,,choice,null
      spellcheck,,word,true,"true","false" tabIndex,,number,0 title,,text,"" translate,,word,true,"yes","no"
      virtualKeyboardPolicy,,choice,"" writingSuggestions,,choice,"true"`,
    handlers: `abort animationcancel animationend animationiteration animationstart auxclick beforeinput
      beforematch beforetoggle beforexrselect blur cancel canplay canplaythrough change click close command
      contentvisibilityautostatechange contextlost contextmenu contextrestored copy cuechange cut dblclick drag
      dragend dragenter dragleave dragover dragstart drop durationchange emptied ended error focus formdata
      gotpointercapture input invalid keydown keypress keyup load loadeddata loadedmetadata loadstart
      lostpointercapture mousedown mouseenter mouseleave mousemove mouseout mouseover mouseup mousewheel paste pause
      play playing pointercancel pointerdown pointerenter pointerleave pointermove pointerout pointerover
      pointerrawupdate pointerup progress ratechange reset resize scroll scrollend scrollsnapchange
      scrollsnapchanging securitypolicyviolation seeked seeking select selectionchange selectstart slotchange
      stalled submit suspend timeupdate toggle transitioncancel transitionend transitionrun transitionstart
      volumechange waiting webkitanimationend webkitanimationiteration webkitanimationstart webkittransitionend
      wheel`,
  },
  Element: {
    parent: 'Node',
    members: `activeViewTransition=null after() animate() append() ariaActionsElements=null
      ariaActiveDescendantElement=null ariaControlsElements=null ariaDescribedByElements=null
      ariaDetailsElements=null ariaErrorMessageElements=null ariaFlowToElements=null ariaLabelledByElements=null
      ariaNotify() assignedSlot attachShadow() attributes{} before() checkVisibility() childElementCount children{}
      classList{} clientHeight clientLeft clientTop clientWidth closest() computedStyleMap() currentCSSZoom
      customElementRegistry{} firstElementChild=null getAnimations() getAttribute() getAttributeNS()
      getAttributeNames() getAttributeNode() getAttributeNodeNS() getBoundingClientRect() getClientRects()
      getElementsByClassName() getElementsByTagName() getElementsByTagNameNS() getHTML() hasAttribute()
      hasAttributeNS() hasAttributes() hasPointerCapture() innerHTML insertAdjacentElement() insertAdjacentHTML()
      insertAdjacentText() lastElementChild=null localName matches() moveBefore() namespaceURI
      nextElementSibling=null outerHTML part{} prefix=null prepend() previousElementSibling=null pseudo()
      querySelector() querySelectorAll() releasePointerCapture() remove() removeAttribute() removeAttributeNS()
      removeAttributeNode() replaceChildren() replaceWith() requestFullscreen() requestPointerLock() scroll()
      scrollBy() scrollHeight scrollIntoView() scrollIntoViewIfNeeded() scrollLeft=0 scrollTo() scrollTop=0
      scrollWidth setAttribute() setAttributeNS() setAttributeNode() setAttributeNodeNS() setHTML() setHTMLUnsafe()
      setPointerCapture() shadowRoot=null startViewTransition() tagName toggleAttribute() webkitMatchesSelector()
      webkitRequestFullScreen() webkitRequestFullscreen()`,
    readOnly: `attributes children customElementRegistry`,
    reflect: `ariaAtomic,aria-atomic,text,null ariaAutoComplete,aria-autocomplete,text,null
      ariaBrailleLabel,aria-braillelabel,text,null ariaBrailleRoleDescription,aria-brailleroledescription,text,null
      ariaBusy,aria-busy,text,null ariaChecked,aria-checked,text,null ariaColCount,aria-colcount,text,null
      ariaColIndex,aria-colindex,text,null ariaColIndexText,aria-colindextext,text,null
      ariaColSpan,aria-colspan,text,null ariaCurrent,aria-current,text,null
      ariaDescription,aria-description,text,null ariaDisabled,aria-disabled,text,null
      ariaExpanded,aria-expanded,text,null ariaHasPopup,aria-haspopup,text,null ariaHidden,aria-hidden,text,null
      ariaInvalid,aria-invalid,text,null ariaKeyShortcuts,aria-keyshortcuts,text,null ariaLabel,aria-label,text,null
      ariaLevel,aria-level,text,null ariaLive,aria-live,text,null ariaModal,aria-modal,text,null
      ariaMultiLine,aria-multiline,text,null ariaMultiSelectable,aria-multiselectable,text,null
      ariaOrientation,aria-orientation,text,null ariaPlaceholder,aria-placeholder,text,null
      ariaPosInSet,aria-posinset,text,null ariaPressed,aria-pressed,text,null ariaReadOnly,aria-readonly,text,null
      ariaRelevant,aria-relevant,text,null ariaRequired,aria-required,text,null
      ariaRoleDescription,aria-roledescription,text,null ariaRowCount,aria-rowcount,text,null
      ariaRowIndex,aria-rowindex,text,null ariaRowIndexText,aria-rowindextext,text,null
      ariaRowSpan,aria-rowspan,text,null ariaSelected,aria-selected,text,null ariaSetSize,aria-setsize,text,null
      ariaSort,aria-sort,text,null ariaValueMax,aria-valuemax,text,null ariaValueMin,aria-valuemin,text,null
      ariaValueNow,aria-valuenow,text,null ariaValueText,aria-valuetext,text,null className,class,text,""
      elementTiming,,text,"" id,,text,"" role,,text,null slot,,text,""`,
    handlers: `beforecopy beforecut beforepaste fullscreenchange fullscreenerror search webkitfullscreenchange
      webkitfullscreenerror`,
  },
  Node: {
    parent: 'EventTarget',
    members: `ATTRIBUTE_NODE=2 CDATA_SECTION_NODE=4 COMMENT_NODE=8 DOCUMENT_FRAGMENT_NODE=11 DOCUMENT_NODE=9
      DOCUMENT_POSITION_CONTAINED_BY=16 DOCUMENT_POSITION_CONTAINS=8 DOCUMENT_POSITION_DISCONNECTED=1
      DOCUMENT_POSITION_FOLLOWING=4 DOCUMENT_POSITION_IMPLEMENTATION_SPECIFIC=32 DOCUMENT_POSITION_PRECEDING=2
      DOCUMENT_TYPE_NODE=10 ELEMENT_NODE=1 ENTITY_NODE=6 ENTITY_REFERENCE_NODE=5 NOTATION_NODE=12
      PROCESSING_INSTRUCTION_NODE=7 TEXT_NODE=3 appendChild() baseURI childNodes{} cloneNode()
      compareDocumentPosition() contains() firstChild=null getRootNode() hasChildNodes() insertBefore()
      isConnected=false isDefaultNamespace() isEqualNode() isSameNode() lastChild=null lookupNamespaceURI()
      lookupPrefix() nextSibling=null nodeName nodeType nodeValue=null normalize() ownerDocument{}
      parentElement=null parentNode=null previousSibling=null removeChild() replaceChild() textContent`,
    readOnly: `childNodes ownerDocument`,
  },
  HTMLAreaElement: {
    parent: 'HTMLElement',
    tags: `area`,
    members: `hash host hostname interestForElement=null origin password pathname port protocol relList{} search
      toString() username`,
    reflect: `alt,,text,"" attributionSrc,,text,"" coords,,text,"" download,,text,"" href,,url,"" noHref,,flag
      ping,,text,"" referrerPolicy,,choice,"" rel,,text,"" shape,,text,"" target,,text,""`,
  },
  HTMLAudioElement: { parent: 'HTMLMediaElement', tags: `audio` },
  HTMLMediaElement: {
    parent: 'HTMLElement',
    members: `HAVE_CURRENT_DATA=2 HAVE_ENOUGH_DATA=4 HAVE_FUTURE_DATA=3 HAVE_METADATA=1 HAVE_NOTHING=0
      NETWORK_EMPTY=0 NETWORK_IDLE=1 NETWORK_LOADING=2 NETWORK_NO_SOURCE=3 addTextTrack() buffered{} canPlayType()
      captureStream() controlsList{} currentSrc currentTime defaultPlaybackRate duration ended=false error=null
      load() mediaKeys=null muted=false networkState pause() paused=true play() playbackRate played{}
      preservesPitch=true readyState remote{} seekable{} seeking=false setMediaKeys() setSinkId() sinkId
      srcObject=null textTracks{} volume webkitAudioDecodedByteCount webkitVideoDecodedByteCount`,
    readOnly: `buffered duration played remote seekable textTracks`,
    reflect: `autoplay,,flag controls,,flag crossOrigin,,choice,null defaultMuted,muted,flag
      disableRemotePlayback,,flag loading,,choice,"eager" loop,,flag preload,,choice,"metadata" src,,url,""`,
    handlers: `encrypted waitingforkey`,
  },
  HTMLBaseElement: {
    parent: 'HTMLElement',
    tags: `base`,
    reflect: `href,,url,"" target,,text,""`,
  },
  HTMLQuoteElement: { parent: 'HTMLElement', tags: `blockquote q`, reflect: `cite,,url,""` },
  HTMLBodyElement: {
    parent: 'HTMLElement',
    tags: `body`,
    reflect: `aLink,,text,"" background,,text,"" bgColor,,text,"" link,,text,"" text,,text,"" vLink,,text,""`,
    handlers: `afterprint beforeprint beforeunload blur error focus gamepadconnected gamepaddisconnected hashchange
      languagechange load message messageerror offline online pagehide pageshow popstate rejectionhandled resize
      scroll storage unhandledrejection unload`,
  },
  HTMLBRElement: { parent: 'HTMLElement', tags: `br`, reflect: `clear,,text,""` },
  HTMLButtonElement: {
    parent: 'HTMLElement',
    tags: `button`,
    members: `checkValidity() commandForElement=null form=null interestForElement=null labels{}
      popoverTargetElement=null reportValidity() setCustomValidity() validationMessage validity{} willValidate`,
    readOnly: `labels validity`,
    reflect: `command,,choice,"" disabled,,flag formAction,,url,"" formEnctype,,choice,"" formMethod,,choice,""
      formNoValidate,,flag formTarget,,text,"" name,,text,"" popoverTargetAction,,choice,"toggle"
      type,,choice,"submit" value,,text,""`,
  },
  HTMLCanvasElement: {
    parent: 'HTMLElement',
    tags: `canvas`,
    members: `captureStream() getContext() toBlob() toDataURL() transferControlToOffscreen()`,
    reflect: `height,,number,150 width,,number,300`,
  },
  HTMLTableCaptionElement: { parent: 'HTMLElement', tags: `caption`, reflect: `align,,text,""` },
  HTMLTableColElement: {
    parent: 'HTMLElement',
    tags: `col colgroup`,
    reflect: `align,,text,"" ch,char,text,"" chOff,charoff,text,"" span,,number,1 vAlign,,text,"" width,,text,""`,
  },
  HTMLDataElement: { parent: 'HTMLElement', tags: `data`, reflect: `value,,text,""` },
  HTMLDataListElement: {
    parent: 'HTMLElement',
    tags: `datalist`,
    members: `options{}`,
    readOnly: `options`,
  },
  HTMLModElement: {
    parent: 'HTMLElement',
    tags: `del ins`,
    reflect: `cite,,url,"" dateTime,,text,""`,
  },
  HTMLDetailsElement: {
    parent: 'HTMLElement',
    tags: `details`,
    reflect: `name,,text,"" open,,flag`,
  },
  HTMLDialogElement: {
    parent: 'HTMLElement',
    tags: `dialog`,
    members: `close() requestClose() returnValue show() showModal()`,
    reflect: `closedBy,,choice,"none" open,,flag`,
  },
  HTMLDivElement: { parent: 'HTMLElement', tags: `div`, reflect: `align,,text,""` },
  HTMLDListElement: { parent: 'HTMLElement', tags: `dl`, reflect: `compact,,flag` },
  HTMLEmbedElement: {
    parent: 'HTMLElement',
    tags: `embed`,
    members: `getSVGDocument()`,
    reflect: `align,,text,"" height,,text,"" name,,text,"" src,,url,"" type,,text,"" width,,text,""`,
  },
  HTMLFieldSetElement: {
    parent: 'HTMLElement',
    tags: `fieldset`,
    members: `checkValidity() elements{} form=null reportValidity() setCustomValidity() type validationMessage
      validity{} willValidate`,
    readOnly: `elements validity`,
    reflect: `disabled,,flag name,,text,""`,
  },
  HTMLFormElement: {
    parent: 'HTMLElement',
    tags: `form`,
    members: `checkValidity() elements{} length relList{} reportValidity() requestSubmit() reset() submit()`,
    readOnly: `elements`,
    reflect: `acceptCharset,accept-charset,text,"" action,,url,"" autocomplete,,choice,"on"
      encoding,enctype,choice,"application/x-www-form-urlencoded"
      enctype,,choice,"application/x-www-form-urlencoded" method,,choice,"get" name,,text,"" noValidate,,flag
      rel,,text,"" target,,text,""`,
  },
  HTMLHeadingElement: {
    parent: 'HTMLElement',
    tags: `h1 h2 h3 h4 h5 h6`,
    reflect: `align,,text,""`,
  },
  HTMLHeadElement: { parent: 'HTMLElement', tags: `head` },
  HTMLHRElement: {
    parent: 'HTMLElement',
    tags: `hr`,
    reflect: `align,,text,"" color,,text,"" noShade,,flag size,,text,"" width,,text,""`,
  },
  HTMLHtmlElement: { parent: 'HTMLElement', tags: `html`, reflect: `version,,text,""` },
  HTMLIFrameElement: {
    parent: 'HTMLElement',
    tags: `iframe`,
    members: `contentDocument contentWindow featurePolicy{} getSVGDocument() sandbox{}`,
    readOnly: `featurePolicy`,
    reflect: `adAuctionHeaders,,flag align,,text,"" allow,,text,"" allowFullscreen,,flag allowPaymentRequest,,flag
      browsingTopics,,flag credentialless,,flag csp,,text,"" frameBorder,,text,"" height,,text,""
      loading,,choice,"auto" longDesc,,url,"" marginHeight,,text,"" marginWidth,,text,"" name,,text,""
      privateToken,,text,"" referrerPolicy,,choice,"" scrolling,,text,"" src,,url,"" srcdoc,,text,"" width,,text,""`,
  },
  HTMLImageElement: {
    parent: 'HTMLElement',
    tags: `img`,
    members: `complete currentSrc decode() naturalHeight naturalWidth x y`,
    reflect: `align,,text,"" alt,,text,"" attributionSrc,,text,"" border,,text,"" browsingTopics,,flag
      crossOrigin,,choice,null decoding,,choice,"auto" fetchPriority,,choice,"auto" height,,number,0
      hspace,,number,0 isMap,,flag loading,,choice,"auto" longDesc,,url,"" lowsrc,,url,"" name,,text,""
      referrerPolicy,,choice,"" sizes,,text,"" src,,url,"" srcset,,text,"" useMap,,text,"" vspace,,number,0
      width,,number,0`,
  },
  HTMLInputElement: {
    parent: 'HTMLElement',
    tags: `input`,
    members: `checkValidity() checked=false createValueRange() files=null form=null indeterminate=false labels{}
      list popoverTargetElement=null reportValidity() select() selectionDirection selectionEnd selectionStart
      setCustomValidity() setRangeText() setSelectionRange() showPicker() stepDown() stepUp() validationMessage
      validity{} value valueAsDate valueAsNumber webkitEntries{} willValidate`,
    readOnly: `labels validity webkitEntries`,
    reflect: `accept,,text,"" align,,text,"" alt,,text,"" autocomplete,,choice,"" defaultChecked,checked,flag
      defaultValue,value,text,"" dirName,,text,"" disabled,,flag formAction,,url,"" formEnctype,,choice,""
      formMethod,,choice,"" formNoValidate,,flag formTarget,,text,"" height,,number,0 incremental,,flag max,,text,""
      maxLength,,number,-1 min,,text,"" minLength,,number,-1 multiple,,flag name,,text,"" pattern,,text,""
      placeholder,,text,"" popoverTargetAction,,choice,"toggle" readOnly,,flag required,,flag size,,number,20
      src,,url,"" step,,text,"" type,,choice,"text" useMap,,text,"" webkitdirectory,,flag width,,number,0`,
  },
  HTMLLabelElement: {
    parent: 'HTMLElement',
    tags: `label`,
    members: `control=null form=null`,
    reflect: `htmlFor,for,text,""`,
  },
  HTMLLegendElement: {
    parent: 'HTMLElement',
    tags: `legend`,
    members: `form=null`,
    reflect: `align,,text,""`,
  },
  HTMLLIElement: {
    parent: 'HTMLElement',
    tags: `li`,
    reflect: `type,,text,"" value,,number,0`,
  },
  HTMLLinkElement: {
    parent: 'HTMLElement',
    tags: `link`,
    members: `blocking{} relList{} sheet sizes{}`,
    reflect: `as,,choice,"" charset,,text,"" crossOrigin,,choice,null disabled,,flag fetchPriority,,choice,"auto"
      href,,url,"" hreflang,,text,"" imageSizes,,text,"" imageSrcset,,text,"" integrity,,text,"" media,,text,""
      referrerPolicy,,choice,"" rel,,text,"" rev,,text,"" target,,text,"" type,,text,""`,
  },
  HTMLMapElement: {
    parent: 'HTMLElement',
    tags: `map`,
    members: `areas{}`,
    readOnly: `areas`,
    reflect: `name,,text,""`,
  },
  HTMLMenuElement: { parent: 'HTMLElement', tags: `menu`, reflect: `compact,,flag` },
  HTMLMetaElement: {
    parent: 'HTMLElement',
    tags: `meta`,
    reflect: `content,,text,"" httpEquiv,http-equiv,text,"" media,,text,"" name,,text,"" scheme,,text,""`,
  },
  HTMLMeterElement: {
    parent: 'HTMLElement',
    tags: `meter`,
    members: `labels{}`,
    readOnly: `labels`,
    reflect: `high,,number,1 low,,number,0 max,,number,1 min,,number,0 optimum,,number,0.5 value,,number,0`,
  },
  HTMLObjectElement: {
    parent: 'HTMLElement',
    tags: `object`,
    members: `checkValidity() contentDocument contentWindow form=null getSVGDocument() reportValidity()
      setCustomValidity() validationMessage validity{} willValidate`,
    readOnly: `validity`,
    reflect: `align,,text,"" archive,,text,"" border,,text,"" code,,text,"" codeBase,,url,"" codeType,,text,""
      data,,url,"" declare,,flag height,,text,"" hspace,,number,0 name,,text,"" standby,,text,"" type,,text,""
      useMap,,text,"" vspace,,number,0 width,,text,""`,
  },
  HTMLOListElement: {
    parent: 'HTMLElement',
    tags: `ol`,
    reflect: `compact,,flag reversed,,flag start,,number,1 type,,text,""`,
  },
  HTMLOptGroupElement: {
    parent: 'HTMLElement',
    tags: `optgroup`,
    reflect: `disabled,,flag label,,text,""`,
  },
  HTMLOptionElement: {
    parent: 'HTMLElement',
    tags: `option`,
    members: `form=null index selected=false text`,
    reflect: `defaultSelected,selected,flag disabled,,flag label,,text,"" value,,text,""`,
  },
  HTMLOutputElement: {
    parent: 'HTMLElement',
    tags: `output`,
    members: `checkValidity() defaultValue form=null htmlFor{} labels{} reportValidity() setCustomValidity() type
      validationMessage validity{} value willValidate`,
    readOnly: `labels validity`,
    reflect: `name,,text,""`,
  },
  HTMLParagraphElement: { parent: 'HTMLElement', tags: `p`, reflect: `align,,text,""` },
  HTMLPictureElement: { parent: 'HTMLElement', tags: `picture` },
  HTMLPreElement: { parent: 'HTMLElement', tags: `pre`, reflect: `width,,number,0` },
  HTMLProgressElement: {
    parent: 'HTMLElement',
    tags: `progress`,
    members: `labels{} position`,
    readOnly: `labels`,
    reflect: `max,,number,1 value,,number,0`,
  },
  HTMLScriptElement: {
    parent: 'HTMLElement',
    tags: `script`,
    members: `blocking{} innerText text textContent`,
    reflect: `async,,flag attributionSrc,,text,"" charset,,text,"" crossOrigin,,choice,null defer,,flag
      event,,text,"" fetchPriority,,choice,"auto" htmlFor,for,text,"" integrity,,text,"" noModule,,flag
      referrerPolicy,,choice,"" src,,url,"" type,,text,""`,
  },
  HTMLSelectElement: {
    parent: 'HTMLElement',
    tags: `select`,
    members: `add() checkValidity() form=null item() labels{} length namedItem() options{} remove()
      reportValidity() selectedIndex selectedOptions{} setCustomValidity() showPicker() type validationMessage
      validity{} value willValidate`,
    readOnly: `labels options selectedOptions validity`,
    reflect: `autocomplete,,choice,"" disabled,,flag multiple,,flag name,,text,"" required,,flag size,,number,0`,
  },
  HTMLSlotElement: {
    parent: 'HTMLElement',
    tags: `slot`,
    members: `assign() assignedElements() assignedNodes()`,
    reflect: `name,,text,""`,
  },
  HTMLSourceElement: {
    parent: 'HTMLElement',
    tags: `source`,
    reflect: `height,,number,0 media,,text,"" sizes,,text,"" src,,url,"" srcset,,text,"" type,,text,""
      width,,number,0`,
  },
  HTMLSpanElement: { parent: 'HTMLElement', tags: `span` },
  HTMLStyleElement: {
    parent: 'HTMLElement',
    tags: `style`,
    members: `blocking{} disabled=false sheet`,
    reflect: `media,,text,"" type,,text,""`,
  },
  HTMLTableElement: {
    parent: 'HTMLElement',
    tags: `table`,
    members: `caption createCaption() createTBody() createTFoot() createTHead() deleteCaption() deleteRow()
      deleteTFoot() deleteTHead() insertRow() rows{} tBodies{} tFoot tHead`,
    readOnly: `rows tBodies`,
    reflect: `align,,text,"" bgColor,,text,"" border,,text,"" cellPadding,,text,"" cellSpacing,,text,""
      frame,,text,"" rules,,text,"" summary,,text,"" width,,text,""`,
  },
  HTMLTableSectionElement: {
    parent: 'HTMLElement',
    tags: `tbody tfoot thead`,
    members: `deleteRow() insertRow() rows{}`,
    readOnly: `rows`,
    reflect: `align,,text,"" ch,char,text,"" chOff,charoff,text,"" vAlign,,text,""`,
  },
  HTMLTableCellElement: {
    parent: 'HTMLElement',
    tags: `td th`,
    members: `cellIndex`,
    reflect: `abbr,,text,"" align,,text,"" axis,,text,"" bgColor,,text,"" ch,char,text,"" chOff,charoff,text,""
      colSpan,,number,1 headers,,text,"" height,,text,"" noWrap,,flag rowSpan,,number,1 scope,,choice,""
      vAlign,,text,"" width,,text,""`,
  },
  HTMLTemplateElement: {
    parent: 'HTMLElement',
    tags: `template`,
    members: `content{}`,
    readOnly: `content`,
    reflect: `htmlFor,for,text,"" shadowRootClonable,,flag shadowRootCustomElementRegistry,,text,""
      shadowRootDelegatesFocus,,flag shadowRootMode,,choice,"" shadowRootReferenceTarget,,text,null
      shadowRootSerializable,,flag shadowRootSlotAssignment,,choice,"named"`,
  },
  HTMLTextAreaElement: {
    parent: 'HTMLElement',
    tags: `textarea`,
    members: `checkValidity() createValueRange() defaultValue form=null labels{} reportValidity() select()
      selectionDirection selectionEnd selectionStart setCustomValidity() setRangeText() setSelectionRange()
      textLength type validationMessage validity{} value willValidate`,
    readOnly: `labels validity`,
    reflect: `autocomplete,,choice,"" cols,,number,20 dirName,,text,"" disabled,,flag maxLength,,number,-1
      minLength,,number,-1 name,,text,"" placeholder,,text,"" readOnly,,flag required,,flag rows,,number,2
      wrap,,text,""`,
  },
  HTMLTimeElement: { parent: 'HTMLElement', tags: `time`, reflect: `dateTime,,text,""` },
  HTMLTitleElement: { parent: 'HTMLElement', tags: `title`, members: `text` },
  HTMLTableRowElement: {
    parent: 'HTMLElement',
    tags: `tr`,
    members: `cells{} deleteCell() insertCell() rowIndex sectionRowIndex`,
    readOnly: `cells`,
    reflect: `align,,text,"" bgColor,,text,"" ch,char,text,"" chOff,charoff,text,"" vAlign,,text,""`,
  },
  HTMLTrackElement: {
    parent: 'HTMLElement',
    tags: `track`,
    members: `ERROR=3 LOADED=2 LOADING=1 NONE=0 readyState track{}`,
    readOnly: `track`,
    reflect: `default,,flag kind,,choice,"subtitles" label,,text,"" src,,url,"" srclang,,text,""`,
  },
  HTMLUListElement: {
    parent: 'HTMLElement',
    tags: `ul`,
    reflect: `compact,,flag type,,text,""`,
  },
  HTMLVideoElement: {
    parent: 'HTMLMediaElement',
    tags: `video`,
    members: `cancelVideoFrameCallback() getVideoPlaybackQuality() requestPictureInPicture()
      requestVideoFrameCallback() videoHeight videoWidth webkitDecodedFrameCount webkitDroppedFrameCount`,
    reflect: `disablePictureInPicture,,flag height,,number,0 playsInline,,flag poster,,url,"" width,,number,0`,
    handlers: `enterpictureinpicture leavepictureinpicture`,
  },
  HTMLUnknownElement: { parent: 'HTMLElement', tags: `unknown` },
  SVGSVGElement: {
    parent: 'SVGGraphicsElement',
    tags: `svg`,
    members: `SVG_ZOOMANDPAN_DISABLE=1 SVG_ZOOMANDPAN_MAGNIFY=2 SVG_ZOOMANDPAN_UNKNOWN=0 animationsPaused()
      checkEnclosure() checkIntersection() createSVGAngle() createSVGLength() createSVGMatrix() createSVGNumber()
      createSVGPoint() createSVGRect() createSVGTransform() createSVGTransformFromMatrix() currentScale
      currentTranslate{} deselectAll() forceRedraw() getCurrentTime() getElementById() getEnclosureList()
      getIntersectionList() height{} pauseAnimations() preserveAspectRatio{} setCurrentTime() suspendRedraw()
      unpauseAnimations() unsuspendRedraw() unsuspendRedrawAll() viewBox{} width{} x{} y{} zoomAndPan`,
    readOnly: `currentTranslate height preserveAspectRatio viewBox width x y`,
  },
  SVGGraphicsElement: {
    parent: 'SVGElement',
    members: `farthestViewportElement getBBox() getCTM() getScreenCTM() nearestViewportElement requiredExtensions{}
      systemLanguage{} transform{}`,
    readOnly: `requiredExtensions systemLanguage transform`,
  },
  SVGElement: {
    parent: 'Element',
    tags: `unknown`,
    members: `attributeStyleMap{} blur() className{} dataset{} focus() focusGroup{} nonce ownerSVGElement style{}
      viewportElement`,
    readOnly: `attributeStyleMap className dataset`,
    reflect: `autofocus,,flag focusGroupStart,,flag tabIndex,,number,-1`,
    handlers: `abort animationcancel animationend animationiteration animationstart auxclick beforeinput
      beforematch beforetoggle beforexrselect blur cancel canplay canplaythrough change click close command
      contentvisibilityautostatechange contextlost contextmenu contextrestored copy cuechange cut dblclick drag
      dragend dragenter dragleave dragover dragstart drop durationchange emptied ended error focus formdata
      gotpointercapture input invalid keydown keypress keyup load loadeddata loadedmetadata loadstart
      lostpointercapture mousedown mouseenter mouseleave mousemove mouseout mouseover mouseup mousewheel paste pause
      play playing pointercancel pointerdown pointerenter pointerleave pointermove pointerout pointerover
      pointerrawupdate pointerup progress ratechange reset resize scroll scrollend scrollsnapchange
      scrollsnapchanging securitypolicyviolation seeked seeking select selectionchange selectstart slotchange
      stalled submit suspend timeupdate toggle transitioncancel transitionend transitionrun transitionstart
      volumechange waiting webkitanimationend webkitanimationiteration webkitanimationstart webkittransitionend
      wheel`,
  },
  SVGGElement: { parent: 'SVGGraphicsElement', tags: `g` },
  SVGPathElement: { parent: 'SVGGeometryElement', tags: `path` },
  SVGGeometryElement: {
    parent: 'SVGGraphicsElement',
    members: `getPointAtLength() getTotalLength() isPointInFill() isPointInStroke() pathLength{}`,
    readOnly: `pathLength`,
  },
  SVGCircleElement: {
    parent: 'SVGGeometryElement',
    tags: `circle`,
    members: `cx{} cy{} r{}`,
    readOnly: `cx cy r`,
  },
  SVGEllipseElement: {
    parent: 'SVGGeometryElement',
    tags: `ellipse`,
    members: `cx{} cy{} rx{} ry{}`,
    readOnly: `cx cy rx ry`,
  },
  SVGLineElement: {
    parent: 'SVGGeometryElement',
    tags: `line`,
    members: `x1{} x2{} y1{} y2{}`,
    readOnly: `x1 x2 y1 y2`,
  },
  SVGPolygonElement: {
    parent: 'SVGGeometryElement',
    tags: `polygon`,
    members: `animatedPoints{} points{}`,
    readOnly: `animatedPoints points`,
  },
  SVGPolylineElement: {
    parent: 'SVGGeometryElement',
    tags: `polyline`,
    members: `animatedPoints{} points{}`,
    readOnly: `animatedPoints points`,
  },
  SVGRectElement: {
    parent: 'SVGGeometryElement',
    tags: `rect`,
    members: `height{} rx{} ry{} width{} x{} y{}`,
    readOnly: `height rx ry width x y`,
  },
  SVGTextElement: { parent: 'SVGTextPositioningElement', tags: `text` },
  SVGTextPositioningElement: {
    parent: 'SVGTextContentElement',
    members: `dx{} dy{} rotate{} x{} y{}`,
    readOnly: `dx dy rotate x y`,
  },
  SVGTextContentElement: {
    parent: 'SVGGraphicsElement',
    members: `LENGTHADJUST_SPACING=1 LENGTHADJUST_SPACINGANDGLYPHS=2 LENGTHADJUST_UNKNOWN=0 getCharNumAtPosition()
      getComputedTextLength() getEndPositionOfChar() getExtentOfChar() getNumberOfChars() getRotationOfChar()
      getStartPositionOfChar() getSubStringLength() lengthAdjust{} selectSubString() textLength{}`,
    readOnly: `lengthAdjust textLength`,
  },
  SVGTSpanElement: { parent: 'SVGTextPositioningElement', tags: `tspan` },
  SVGUseElement: {
    parent: 'SVGGraphicsElement',
    tags: `use`,
    members: `height{} href{} width{} x{} y{}`,
    readOnly: `height href width x y`,
  },
  SVGDefsElement: { parent: 'SVGGraphicsElement', tags: `defs` },
  SVGSymbolElement: {
    parent: 'SVGGraphicsElement',
    tags: `symbol`,
    members: `preserveAspectRatio{} viewBox{}`,
    readOnly: `preserveAspectRatio viewBox`,
  },
  SVGImageElement: {
    parent: 'SVGGraphicsElement',
    tags: `image`,
    members: `decode() height{} href{} preserveAspectRatio{} width{} x{} y{}`,
    readOnly: `height href preserveAspectRatio width x y`,
    reflect: `crossOrigin,,choice,null decoding,,choice,"auto"`,
  },
  SVGForeignObjectElement: {
    parent: 'SVGGraphicsElement',
    tags: `foreignObject`,
    members: `height{} width{} x{} y{}`,
    readOnly: `height width x y`,
  },
  SVGLinearGradientElement: {
    parent: 'SVGGradientElement',
    tags: `linearGradient`,
    members: `x1{} x2{} y1{} y2{}`,
    readOnly: `x1 x2 y1 y2`,
  },
  SVGGradientElement: {
    parent: 'SVGElement',
    members: `SVG_SPREADMETHOD_PAD=1 SVG_SPREADMETHOD_REFLECT=2 SVG_SPREADMETHOD_REPEAT=3
      SVG_SPREADMETHOD_UNKNOWN=0 gradientTransform{} gradientUnits{} href{} spreadMethod{}`,
    readOnly: `gradientTransform gradientUnits href spreadMethod`,
  },
  SVGRadialGradientElement: {
    parent: 'SVGGradientElement',
    tags: `radialGradient`,
    members: `cx{} cy{} fr{} fx{} fy{} r{}`,
    readOnly: `cx cy fr fx fy r`,
  },
  SVGStopElement: {
    parent: 'SVGElement',
    tags: `stop`,
    members: `offset{}`,
    readOnly: `offset`,
  },
  SVGClipPathElement: {
    parent: 'SVGElement',
    tags: `clipPath`,
    members: `clipPathUnits{} transform{}`,
    readOnly: `clipPathUnits transform`,
  },
  SVGMaskElement: {
    parent: 'SVGElement',
    tags: `mask`,
    members: `height{} maskContentUnits{} maskUnits{} requiredExtensions{} systemLanguage{} width{} x{} y{}`,
    readOnly: `height maskContentUnits maskUnits requiredExtensions systemLanguage width x y`,
  },
  SVGPatternElement: {
    parent: 'SVGElement',
    tags: `pattern`,
    members: `height{} href{} patternContentUnits{} patternTransform{} patternUnits{} preserveAspectRatio{}
      requiredExtensions{} systemLanguage{} viewBox{} width{} x{} y{}`,
    readOnly: `height href patternContentUnits patternTransform patternUnits preserveAspectRatio requiredExtensions
      systemLanguage viewBox width x y`,
  },
  SVGMarkerElement: {
    parent: 'SVGElement',
    tags: `marker`,
    members: `SVG_MARKERUNITS_STROKEWIDTH=2 SVG_MARKERUNITS_UNKNOWN=0 SVG_MARKERUNITS_USERSPACEONUSE=1
      SVG_MARKER_ORIENT_ANGLE=2 SVG_MARKER_ORIENT_AUTO=1 SVG_MARKER_ORIENT_UNKNOWN=0 markerHeight{} markerUnits{}
      markerWidth{} orientAngle{} orientType{} preserveAspectRatio{} refX{} refY{} setOrientToAngle()
      setOrientToAuto() viewBox{}`,
    readOnly: `markerHeight markerUnits markerWidth orientAngle orientType preserveAspectRatio refX refY viewBox`,
  },
  SVGTitleElement: { parent: 'SVGElement', tags: `title` },
  MathMLElement: {
    parent: 'Element',
    members: `attributeStyleMap{} blur() dataset{} focus() focusGroup{} nonce style{}`,
    readOnly: `attributeStyleMap dataset`,
    reflect: `autofocus,,flag focusGroupStart,,flag tabIndex,,number,-1`,
    handlers: `abort animationcancel animationend animationiteration animationstart auxclick beforeinput
      beforematch beforetoggle beforexrselect blur cancel canplay canplaythrough change click close command
      contentvisibilityautostatechange contextlost contextmenu contextrestored copy cuechange cut dblclick drag
      dragend dragenter dragleave dragover dragstart drop durationchange emptied ended error focus formdata
      gotpointercapture input invalid keydown keypress keyup load loadeddata loadedmetadata loadstart
      lostpointercapture mousedown mouseenter mouseleave mousemove mouseout mouseover mouseup mousewheel paste pause
      play playing pointercancel pointerdown pointerenter pointerleave pointermove pointerout pointerover
      pointerrawupdate pointerup progress ratechange reset resize scroll scrollend scrollsnapchange
      scrollsnapchanging securitypolicyviolation seeked seeking select selectionchange selectstart slotchange
      stalled submit suspend timeupdate toggle transitioncancel transitionend transitionrun transitionstart
      volumechange waiting webkitanimationend webkitanimationiteration webkitanimationstart webkittransitionend
      wheel`,
  },
  HTMLDocument: { parent: 'Document' },
  Document: {
    parent: 'Node',
    members: `URL activeElement{} activeViewTransition=null adoptNode() adoptedStyleSheets{} alinkColor="" all
      anchors{} append() applets{} ariaNotify() bgColor="" body{} browsingTopics() captureEvents()
      caretPositionFromPoint() caretRangeFromPoint() characterSet="UTF-8" charset="UTF-8" childElementCount=1
      children{} clear() close() compatMode="CSS1Compat" contentType="text/html" cookie="" createAttribute()
      createAttributeNS() createCDATASection() createComment() createDocumentFragment() createElement()
      createElementNS() createEvent() createExpression() createNSResolver() createNodeIterator()
      createProcessingInstruction() createRange() createTextNode() createTreeWalker() currentScript=null
      customElementRegistry{} defaultView{} designMode="off" dir="" doctype{} documentElement{} documentURI domain
      elementFromPoint() elementsFromPoint() embeds{} evaluate() execCommand() exitFullscreen()
      exitPictureInPicture() exitPointerLock() featurePolicy{} fgColor="" firstElementChild{} fonts{} forms{}
      fragmentDirective{} fullscreen=false fullscreenElement=null fullscreenEnabled=true getAnimations()
      getElementById() getElementsByClassName() getElementsByName() getElementsByTagName() getElementsByTagNameNS()
      getSelection() hasFocus() hasPrivateToken() hasRedemptionRecord() hasStorageAccess()
      hasUnpartitionedCookieAccess() head{} hidden=false images{} implementation{} importNode()
      inputEncoding="UTF-8" lastElementChild{} lastModified linkColor="" links{} moveBefore() open()
      pictureInPictureElement=null pictureInPictureEnabled=true plugins{} pointerLockElement=null prepend()
      prerendering=false queryCommandEnabled() queryCommandIndeterm() queryCommandState() queryCommandSupported()
      queryCommandValue() querySelector() querySelectorAll() readyState="complete" referrer="" releaseEvents()
      replaceChildren() requestStorageAccess() rootElement=null scripts{} scrollingElement{} startViewTransition()
      styleSheets{} timeline{} title="" visibilityState="visible" vlinkColor="" wasDiscarded=false
      webkitCancelFullScreen() webkitCurrentFullScreenElement=null webkitExitFullscreen()
      webkitFullscreenElement=null webkitFullscreenEnabled=true webkitHidden webkitIsFullScreen=false
      webkitVisibilityState write() writeln() xmlEncoding=null xmlStandalone=false xmlVersion=null`,
    readOnly: `activeElement all anchors applets children customElementRegistry defaultView doctype documentElement
      embeds featurePolicy firstElementChild fonts forms fragmentDirective head images implementation
      lastElementChild links plugins scripts scrollingElement styleSheets timeline`,
    handlers: `abort animationcancel animationend animationiteration animationstart auxclick beforecopy beforecut
      beforeinput beforematch beforepaste beforetoggle beforexrselect blur cancel canplay canplaythrough change
      click close command contentvisibilityautostatechange contextlost contextmenu contextrestored copy cuechange
      cut dblclick drag dragend dragenter dragleave dragover dragstart drop durationchange emptied ended error focus
      formdata freeze fullscreenchange fullscreenerror gotpointercapture input invalid keydown keypress keyup load
      loadeddata loadedmetadata loadstart lostpointercapture mousedown mouseenter mouseleave mousemove mouseout
      mouseover mouseup mousewheel paste pause play playing pointercancel pointerdown pointerenter pointerleave
      pointerlockchange pointerlockerror pointermove pointerout pointerover pointerrawupdate pointerup
      prerenderingchange progress ratechange readystatechange reset resize resume scroll scrollend scrollsnapchange
      scrollsnapchanging search securitypolicyviolation seeked seeking select selectionchange selectstart slotchange
      stalled submit suspend timeupdate toggle transitioncancel transitionend transitionrun transitionstart
      visibilitychange volumechange waiting webkitanimationend webkitanimationiteration webkitanimationstart
      webkitfullscreenchange webkitfullscreenerror webkittransitionend wheel`,
  },
  Text: {
    parent: 'CharacterData',
    members: `assignedSlot splitText() wholeText=""`,
  },
  CharacterData: {
    parent: 'Node',
    members: `after() appendData() before() data="" deleteData() insertData() length=0 nextElementSibling=null
      previousElementSibling=null remove() replaceData() replaceWith() substringData()`,
  },
  Comment: { parent: 'CharacterData' },
  ShadowRoot: {
    parent: 'DocumentFragment',
    members: `activeElement=null adoptedStyleSheets{} clonable=false customElementRegistry{} delegatesFocus=false
      elementFromPoint() elementsFromPoint() fullscreenElement=null getAnimations() getHTML() getSelection() host
      innerHTML="" mode="open" pictureInPictureElement=null pointerLockElement=null referenceTarget=null
      serializable=false setHTML() setHTMLUnsafe() slotAssignment="named" styleSheets{}`,
    readOnly: `customElementRegistry host styleSheets`,
    handlers: `slotchange`,
  },
  DocumentFragment: {
    parent: 'Node',
    members: `append() childElementCount=0 children{} firstElementChild=null getElementById() lastElementChild=null
      moveBefore() prepend() querySelector() querySelectorAll() replaceChildren()`,
    readOnly: `children`,
  },
  Attr: {
    parent: 'Node',
    members: `localName="a" name="a" namespaceURI=null ownerElement=null prefix=null specified=true value=""`,
  },
  NamedNodeMap: {
    parent: 'Object',
    members: `getNamedItem() getNamedItemNS() item() length=0 removeNamedItem() removeNamedItemNS() setNamedItem()
      setNamedItemNS()`,
  },
  NodeList: {
    parent: 'Object',
    members: `entries() forEach() item() keys() length=0 values()`,
  },
  HTMLCollection: { parent: 'Object', members: `item() length=0 namedItem()` },
  DOMTokenList: {
    parent: 'Object',
    members: `add() contains() entries() forEach() item() keys() length=0 remove() replace() supports() toString()
      toggle() value="" values()`,
  },
  CSSStyleDeclaration: {
    parent: 'Object',
    members: `cssFloat="" cssText="" getPropertyPriority() getPropertyValue() item() length=0 parentRule=null
      removeProperty() setProperty()`,
  },
  TreeWalker: {
    parent: 'Object',
    members: `currentNode{} filter=null firstChild() lastChild() nextNode() nextSibling() parentNode()
      previousNode() previousSibling() root{} whatToShow=4294967295`,
    readOnly: `root`,
  },
  UIEvent: {
    parent: 'Event',
    members: `detail=0 initUIEvent() pseudoTarget=null sourceCapabilities=null view=null which=0`,
  },
  MouseEvent: {
    parent: 'UIEvent',
    members: `altKey=false button=0 buttons=0 clientX=0 clientY=0 ctrlKey=false fromElement=null getModifierState()
      initMouseEvent() layerX layerY metaKey=false movementX=0 movementY=0 offsetX offsetY pageX=0 pageY=0
      relatedTarget=null screenX=0 screenY=0 shiftKey=false toElement=null x=0 y=0`,
  },
  PointerEvent: {
    parent: 'MouseEvent',
    members: `altitudeAngle=1.5707963267948966 azimuthAngle=0 getCoalescedEvents() getPredictedEvents() height=1
      isPrimary=false persistentDeviceId=0 pointerId=0 pointerType="" pressure=0 tangentialPressure=0 tiltX=0
      tiltY=0 twist=0 width=1`,
  },
  WheelEvent: {
    parent: 'MouseEvent',
    members: `DOM_DELTA_LINE=1 DOM_DELTA_PAGE=2 DOM_DELTA_PIXEL=0 deltaMode=0 deltaX=0 deltaY=0 deltaZ=0
      momentum=false wheelDelta=0 wheelDeltaX=0 wheelDeltaY=0`,
  },
  DragEvent: { parent: 'MouseEvent', members: `dataTransfer=null` },
  KeyboardEvent: {
    parent: 'UIEvent',
    members: `DOM_KEY_LOCATION_LEFT=1 DOM_KEY_LOCATION_NUMPAD=3 DOM_KEY_LOCATION_RIGHT=2
      DOM_KEY_LOCATION_STANDARD=0 altKey=false charCode=0 code="" ctrlKey=false getModifierState()
      initKeyboardEvent() isComposing=false key="" keyCode=0 location=0 metaKey=false repeat=false shiftKey=false`,
  },
  FocusEvent: { parent: 'UIEvent', members: `relatedTarget=null` },
  InputEvent: {
    parent: 'UIEvent',
    members: `data=null dataTransfer=null getTargetRanges() inputType="" isComposing=false`,
  },
  CompositionEvent: { parent: 'UIEvent', members: `data="" initCompositionEvent()` },
  TouchEvent: {
    parent: 'UIEvent',
    members: `altKey=false changedTouches{} ctrlKey=false metaKey=false shiftKey=false targetTouches{} touches{}`,
    readOnly: `changedTouches targetTouches touches`,
  },
  ClipboardEvent: { parent: 'Event', members: `clipboardData=null` },
  SubmitEvent: { parent: 'Event', members: `submitter=null` },
  ToggleEvent: { parent: 'Event', members: `newState="" oldState="" source=null` },
  HashChangeEvent: { parent: 'Event', members: `newURL="" oldURL=""` },
  PopStateEvent: { parent: 'Event', members: `hasUAVisualTransition=false state=null` },
  AnimationEvent: {
    parent: 'Event',
    members: `animation=null animationName="" elapsedTime=0 pseudoElement="" pseudoTarget=null`,
  },
  TransitionEvent: {
    parent: 'Event',
    members: `animation=null elapsedTime=0 propertyName="" pseudoElement="" pseudoTarget=null`,
  },
  ProgressEvent: { parent: 'Event', members: `lengthComputable=false loaded=0 total=0` },
  StorageEvent: {
    parent: 'Event',
    members: `initStorageEvent() key=null newValue=null oldValue=null storageArea=null url=""`,
  },
  CloseEvent: { parent: 'Event', members: `code=0 reason="" wasClean=false` },
  PageTransitionEvent: { parent: 'Event', members: `persisted=false` },
};
