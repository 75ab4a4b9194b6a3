// What real Node has, by owner. errors/index.js describes the words.
// Written by scripts/node-names.cjs, from Node 18.20.5, 20.20.2, 22.22.3, 24.16.0.
'use strict';

/** @type {Record<string, string>} */
module.exports = {
  'Intl': `getCanonicalLocales() supportedValuesOf() DateTimeFormat() NumberFormat() Collator() PluralRules()
    RelativeTimeFormat() ListFormat() Locale() DisplayNames() Segmenter() DurationFormat()@24`,
  'WebAssembly': `compile() validate() instantiate() compileStreaming() instantiateStreaming() Module() Instance()
    Table() Memory() Global() Tag() Exception() CompileError() LinkError() RuntimeError() JSTag{}@22`,
  'assert': `fail() AssertionError() ok() equal() notEqual() deepEqual() notDeepEqual() deepStrictEqual()
    notDeepStrictEqual() strictEqual() notStrictEqual() throws() rejects() doesNotThrow() doesNotReject() ifError()
    match() doesNotMatch() CallTracker() strict() partialDeepStrictEqual()@22 Assert()@22`,
  'assert/strict': `fail() AssertionError() ok() equal() notEqual() deepEqual() notDeepEqual() deepStrictEqual()
    notDeepStrictEqual() strictEqual() notStrictEqual() throws() rejects() doesNotThrow() doesNotReject() ifError()
    match() doesNotMatch() CallTracker() strict() partialDeepStrictEqual()@22 Assert()@22`,
  'async_hooks': `AsyncLocalStorage() createHook() executionAsyncId() triggerAsyncId() executionAsyncResource()
    asyncWrapProviders{} AsyncResource()`,
  'async_hooks.AsyncLocalStorage.prototype': `disable() enterWith() run() exit() getStore()`,
  'async_hooks.AsyncResource.prototype': `runInAsyncScope() emitDestroy() asyncId() triggerAsyncId() bind()`,
  'async_hooks.asyncWrapProviders': `NONE=0 DIRHANDLE=1 DNSCHANNEL=2 ELDHISTOGRAM=3 FILEHANDLE=4 FILEHANDLECLOSEREQ=5
    FIXEDSIZEBLOBCOPY=6@-18 FSEVENTWRAP=7 FSREQCALLBACK=8 FSREQPROMISE=9 GETADDRINFOREQWRAP=10 GETNAMEINFOREQWRAP=11
    HEAPSNAPSHOT=12 HTTP2SESSION=13 HTTP2STREAM=14 HTTP2PING=15 HTTP2SETTINGS=16 HTTPINCOMINGMESSAGE=17
    HTTPCLIENTREQUEST=18 JSSTREAM=19@-22 JSSTREAM=20@24 JSUDPWRAP=20@-22 JSUDPWRAP=21@24 MESSAGEPORT=21@-22
    MESSAGEPORT=22@24 PIPECONNECTWRAP=22@-22 PIPECONNECTWRAP=23@24 PIPESERVERWRAP=23@-22 PIPESERVERWRAP=24@24
    PIPEWRAP=24@-22 PIPEWRAP=25@24 PROCESSWRAP=25@-22 PROCESSWRAP=26@24 PROMISE=26@-22 PROMISE=27@24 QUERYWRAP=27@-22
    QUERYWRAP=28@24 QUIC_LOGSTREAM=28@-20 QUIC_LOGSTREAM=29@22-22 QUIC_LOGSTREAM=30@24 QUIC_PACKET=29@-20
    QUIC_PACKET=30@22-22 SHUTDOWNWRAP=30@-20 SHUTDOWNWRAP=34@22 SIGNALWRAP=31@-20 SIGNALWRAP=35@22 STATWATCHER=32@-20
    STATWATCHER=36@22 STREAMPIPE=33@-20 STREAMPIPE=37@22 TCPCONNECTWRAP=34@-20 TCPCONNECTWRAP=38@22
    TCPSERVERWRAP=35@-20 TCPSERVERWRAP=39@22 TCPWRAP=36@-20 TCPWRAP=40@22 TTYWRAP=37@-20 TTYWRAP=41@22
    UDPSENDWRAP=38@-20 UDPSENDWRAP=42@22 UDPWRAP=39@-20 UDPWRAP=43@22 SIGINTWATCHDOG=40@-20 SIGINTWATCHDOG=44@22
    WORKER=41@-20 WORKER=45@22 WORKERHEAPSNAPSHOT=42@-20 WORKERHEAPSNAPSHOT=48@22-22 WORKERHEAPSNAPSHOT=49@24
    WRITEWRAP=43@-20 WRITEWRAP=50@22-22 WRITEWRAP=51@24 ZLIB=44@-20 ZLIB=51@22-22 ZLIB=52@24 CHECKPRIMEREQUEST=45@-20
    CHECKPRIMEREQUEST=52@22-22 CHECKPRIMEREQUEST=53@24 PBKDF2REQUEST=46@-20 PBKDF2REQUEST=53@22-22 PBKDF2REQUEST=54@24
    KEYPAIRGENREQUEST=47@-20 KEYPAIRGENREQUEST=54@22-22 KEYPAIRGENREQUEST=55@24 KEYGENREQUEST=48@-20
    KEYGENREQUEST=55@22-22 KEYGENREQUEST=56@24 KEYEXPORTREQUEST=49@-20 KEYEXPORTREQUEST=56@22-22 KEYEXPORTREQUEST=57@24
    CIPHERREQUEST=50@-20 CIPHERREQUEST=57@22-22 CIPHERREQUEST=59@24 DERIVEBITSREQUEST=51@-20 DERIVEBITSREQUEST=58@22-22
    DERIVEBITSREQUEST=60@24 HASHREQUEST=52@-20 HASHREQUEST=59@22-22 HASHREQUEST=61@24 RANDOMBYTESREQUEST=53@-20
    RANDOMBYTESREQUEST=60@22-22 RANDOMBYTESREQUEST=62@24 RANDOMPRIMEREQUEST=54@-20 RANDOMPRIMEREQUEST=61@22-22
    RANDOMPRIMEREQUEST=63@24 SCRYPTREQUEST=55@-20 SCRYPTREQUEST=62@22-22 SCRYPTREQUEST=64@24 SIGNREQUEST=56@-20
    SIGNREQUEST=63@22-22 SIGNREQUEST=65@24 TLSWRAP=57@-20 TLSWRAP=64@22-22 TLSWRAP=66@24 VERIFYREQUEST=58@-20
    VERIFYREQUEST=65@22-22 VERIFYREQUEST=67@24 INSPECTORJSBINDING=59@-18 BLOBREADER=6@20 QUIC_ENDPOINT=28@22-22
    QUIC_ENDPOINT=29@24 QUIC_SESSION=31@22 QUIC_STREAM=32@22 QUIC_UDP=33@22 WORKERCPUPROFILE=46@22 WORKERCPUUSAGE=47@22
    WORKERHEAPSTATISTICS=49@22-22 WORKERHEAPSTATISTICS=50@24 LOCKS=19@24 WORKERHEAPPROFILE=48@24 ARGON2REQUEST=58@24`,
  'buffer': `Buffer() SlowBuffer() transcode() isUtf8() isAscii() kMaxLength=4294967296@-20
    kMaxLength=9007199254740991@22 kStringMaxLength=536870888 btoa() atob() constants{} INSPECT_MAX_BYTES=50 Blob()
    resolveObjectURL() File()`,
  'buffer.Blob.prototype': `slice() arrayBuffer() text() stream() bytes()@20`,
  'buffer.Buffer.prototype': `readBigUInt64LE() readBigUInt64BE() readBigUint64LE() readBigUint64BE()
    readBigInt64LE() readBigInt64BE() writeBigUInt64LE() writeBigUInt64BE() writeBigUint64LE() writeBigUint64BE()
    writeBigInt64LE() writeBigInt64BE() readUIntLE() readUInt32LE() readUInt16LE() readUInt8() readUIntBE()
    readUInt32BE() readUInt16BE() readUintLE() readUint32LE() readUint16LE() readUint8() readUintBE() readUint32BE()
    readUint16BE() readIntLE() readInt32LE() readInt16LE() readInt8() readIntBE() readInt32BE() readInt16BE()
    writeUIntLE() writeUInt32LE() writeUInt16LE() writeUInt8() writeUIntBE() writeUInt32BE() writeUInt16BE()
    writeUintLE() writeUint32LE() writeUint16LE() writeUint8() writeUintBE() writeUint32BE() writeUint16BE()
    writeIntLE() writeInt32LE() writeInt16LE() writeInt8() writeIntBE() writeInt32BE() writeInt16BE() readFloatLE()
    readFloatBE() readDoubleLE() readDoubleBE() writeFloatLE() writeFloatBE() writeDoubleLE() writeDoubleBE()
    asciiSlice() base64Slice() base64urlSlice() latin1Slice() hexSlice() ucs2Slice() utf8Slice() asciiWrite()
    base64Write() base64urlWrite() latin1Write() hexWrite() ucs2Write() utf8Write() copy() toString() equals()
    inspect() compare() indexOf() lastIndexOf() includes() fill() write() toJSON() subarray() slice() swap16() swap32()
    swap64() toLocaleString()`,
  'buffer.constants': `MAX_LENGTH=4294967296@-20 MAX_LENGTH=9007199254740991@22 MAX_STRING_LENGTH=536870888`,
  'child_process': `_forkChild() ChildProcess() exec() execFile() execFileSync() execSync() fork() spawn()
    spawnSync()`,
  'cluster': `_events{} _eventsCount=0 _maxListeners=undefined isWorker=false isMaster=true isPrimary=true Worker()
    workers{} settings{} SCHED_NONE=1 SCHED_RR=2 schedulingPolicy=2 setupPrimary() setupMaster() fork() disconnect()
    setMaxListeners() getMaxListeners() emit() addListener() on() prependListener() once() prependOnceListener()
    removeListener() off() removeAllListeners() listeners() rawListeners() listenerCount() eventNames()`,
  'cluster.settings': ``,
  'cluster.workers': ``,
  'console': `log() warn() dir() time() timeEnd() timeLog() trace() assert() clear() count() countReset() group()
    groupEnd() table() debug() info() dirxml() error() groupCollapsed() Console() profile() profileEnd() timeStamp()
    context() _stdout{} _stderr{} _stdoutErrorHandler() _stderrErrorHandler() _ignoreErrors=true _times{}
    createTask()@20`,
  'constants': `RTLD_LAZY=1 RTLD_NOW=2 RTLD_GLOBAL=256 RTLD_LOCAL=0 RTLD_DEEPBIND=8 E2BIG=7 EACCES=13 EADDRINUSE=98
    EADDRNOTAVAIL=99 EAFNOSUPPORT=97 EAGAIN=11 EALREADY=114 EBADF=9 EBADMSG=74 EBUSY=16 ECANCELED=125 ECHILD=10
    ECONNABORTED=103 ECONNREFUSED=111 ECONNRESET=104 EDEADLK=35 EDESTADDRREQ=89 EDOM=33 EDQUOT=122 EEXIST=17 EFAULT=14
    EFBIG=27 EHOSTUNREACH=113 EIDRM=43 EILSEQ=84 EINPROGRESS=115 EINTR=4 EINVAL=22 EIO=5 EISCONN=106 EISDIR=21 ELOOP=40
    EMFILE=24 EMLINK=31 EMSGSIZE=90 EMULTIHOP=72 ENAMETOOLONG=36 ENETDOWN=100 ENETRESET=102 ENETUNREACH=101 ENFILE=23
    ENOBUFS=105 ENODATA=61 ENODEV=19 ENOENT=2 ENOEXEC=8 ENOLCK=37 ENOLINK=67 ENOMEM=12 ENOMSG=42 ENOPROTOOPT=92
    ENOSPC=28 ENOSR=63 ENOSTR=60 ENOSYS=38 ENOTCONN=107 ENOTDIR=20 ENOTEMPTY=39 ENOTSOCK=88 ENOTSUP=95 ENOTTY=25
    ENXIO=6 EOPNOTSUPP=95 EOVERFLOW=75 EPERM=1 EPIPE=32 EPROTO=71 EPROTONOSUPPORT=93 EPROTOTYPE=91 ERANGE=34 EROFS=30
    ESPIPE=29 ESRCH=3 ESTALE=116 ETIME=62 ETIMEDOUT=110 ETXTBSY=26 EWOULDBLOCK=11 EXDEV=18 PRIORITY_LOW=19
    PRIORITY_BELOW_NORMAL=10 PRIORITY_NORMAL=0 PRIORITY_ABOVE_NORMAL=-7 PRIORITY_HIGH=-14 PRIORITY_HIGHEST=-20 SIGHUP=1
    SIGINT=2 SIGQUIT=3 SIGILL=4 SIGTRAP=5 SIGABRT=6 SIGIOT=6 SIGBUS=7 SIGFPE=8 SIGKILL=9 SIGUSR1=10 SIGSEGV=11
    SIGUSR2=12 SIGPIPE=13 SIGALRM=14 SIGTERM=15 SIGCHLD=17 SIGSTKFLT=16 SIGCONT=18 SIGSTOP=19 SIGTSTP=20 SIGTTIN=21
    SIGTTOU=22 SIGURG=23 SIGXCPU=24 SIGXFSZ=25 SIGVTALRM=26 SIGPROF=27 SIGWINCH=28 SIGIO=29 SIGPOLL=29 SIGPWR=30
    SIGSYS=31 SIGUNUSED=31@-18 UV_FS_SYMLINK_DIR=1 UV_FS_SYMLINK_JUNCTION=2 O_RDONLY=0 O_WRONLY=1 O_RDWR=2
    UV_DIRENT_UNKNOWN=0 UV_DIRENT_FILE=1 UV_DIRENT_DIR=2 UV_DIRENT_LINK=3 UV_DIRENT_FIFO=4 UV_DIRENT_SOCKET=5
    UV_DIRENT_CHAR=6 UV_DIRENT_BLOCK=7 S_IFMT=61440 S_IFREG=32768 S_IFDIR=16384 S_IFCHR=8192 S_IFBLK=24576 S_IFIFO=4096
    S_IFLNK=40960 S_IFSOCK=49152 O_CREAT=64 O_EXCL=128 UV_FS_O_FILEMAP=0 O_NOCTTY=256 O_TRUNC=512 O_APPEND=1024
    O_DIRECTORY=65536 O_NOATIME=262144 O_NOFOLLOW=131072 O_SYNC=1052672 O_DSYNC=4096 O_DIRECT=16384 O_NONBLOCK=2048
    S_IRWXU=448 S_IRUSR=256 S_IWUSR=128 S_IXUSR=64 S_IRWXG=56 S_IRGRP=32 S_IWGRP=16 S_IXGRP=8 S_IRWXO=7 S_IROTH=4
    S_IWOTH=2 S_IXOTH=1 F_OK=0 R_OK=4 W_OK=2 X_OK=1 UV_FS_COPYFILE_EXCL=1 COPYFILE_EXCL=1 UV_FS_COPYFILE_FICLONE=2
    COPYFILE_FICLONE=2 UV_FS_COPYFILE_FICLONE_FORCE=4 COPYFILE_FICLONE_FORCE=4 OPENSSL_VERSION_NUMBER=810549328@-18
    OPENSSL_VERSION_NUMBER=805306672@20-20 OPENSSL_VERSION_NUMBER=810549344@22 SSL_OP_ALL=2147485776
    SSL_OP_ALLOW_NO_DHE_KEX=1024 SSL_OP_ALLOW_UNSAFE_LEGACY_RENEGOTIATION=262144
    SSL_OP_CIPHER_SERVER_PREFERENCE=4194304 SSL_OP_CISCO_ANYCONNECT=32768 SSL_OP_COOKIE_EXCHANGE=8192
    SSL_OP_CRYPTOPRO_TLSEXT_BUG=2147483648 SSL_OP_DONT_INSERT_EMPTY_FRAGMENTS=2048 SSL_OP_EPHEMERAL_RSA=0@-18
    SSL_OP_LEGACY_SERVER_CONNECT=4 SSL_OP_MICROSOFT_BIG_SSLV3_BUFFER=0@-18 SSL_OP_MICROSOFT_SESS_ID_BUG=0@-18
    SSL_OP_MSIE_SSLV2_RSA_PADDING=0@-18 SSL_OP_NETSCAPE_CA_DN_BUG=0@-18 SSL_OP_NETSCAPE_CHALLENGE_BUG=0@-18
    SSL_OP_NETSCAPE_DEMO_CIPHER_CHANGE_BUG=0@-18 SSL_OP_NETSCAPE_REUSE_CIPHER_CHANGE_BUG=0@-18
    SSL_OP_NO_COMPRESSION=131072 SSL_OP_NO_ENCRYPT_THEN_MAC=524288 SSL_OP_NO_QUERY_MTU=4096
    SSL_OP_NO_RENEGOTIATION=1073741824 SSL_OP_NO_SESSION_RESUMPTION_ON_RENEGOTIATION=65536 SSL_OP_NO_SSLv2=0
    SSL_OP_NO_SSLv3=33554432 SSL_OP_NO_TICKET=16384 SSL_OP_NO_TLSv1=67108864 SSL_OP_NO_TLSv1_1=268435456
    SSL_OP_NO_TLSv1_2=134217728 SSL_OP_NO_TLSv1_3=536870912 SSL_OP_PKCS1_CHECK_1=0@-18 SSL_OP_PKCS1_CHECK_2=0@-18
    SSL_OP_PRIORITIZE_CHACHA=2097152 SSL_OP_SINGLE_DH_USE=0@-18 SSL_OP_SINGLE_ECDH_USE=0@-18
    SSL_OP_SSLEAY_080_CLIENT_DH_BUG=0@-18 SSL_OP_SSLREF2_REUSE_CERT_TYPE_BUG=0@-18 SSL_OP_TLS_BLOCK_PADDING_BUG=0@-18
    SSL_OP_TLS_D5_BUG=0@-18 SSL_OP_TLS_ROLLBACK_BUG=8388608 ENGINE_METHOD_RSA=1 ENGINE_METHOD_DSA=2 ENGINE_METHOD_DH=4
    ENGINE_METHOD_RAND=8 ENGINE_METHOD_EC=2048 ENGINE_METHOD_CIPHERS=64 ENGINE_METHOD_DIGESTS=128
    ENGINE_METHOD_PKEY_METHS=512 ENGINE_METHOD_PKEY_ASN1_METHS=1024 ENGINE_METHOD_ALL=65535 ENGINE_METHOD_NONE=0
    DH_CHECK_P_NOT_SAFE_PRIME=2 DH_CHECK_P_NOT_PRIME=1 DH_UNABLE_TO_CHECK_GENERATOR=4 DH_NOT_SUITABLE_GENERATOR=8
    ALPN_ENABLED=1@-18 RSA_PKCS1_PADDING=1 RSA_NO_PADDING=3 RSA_PKCS1_OAEP_PADDING=4 RSA_X931_PADDING=5
    RSA_PKCS1_PSS_PADDING=6 RSA_PSS_SALTLEN_DIGEST=-1 RSA_PSS_SALTLEN_MAX_SIGN=-2 RSA_PSS_SALTLEN_AUTO=-2
    defaultCoreCipherList TLS1_VERSION=769 TLS1_1_VERSION=770 TLS1_2_VERSION=771 TLS1_3_VERSION=772
    POINT_CONVERSION_COMPRESSED=2 POINT_CONVERSION_UNCOMPRESSED=4 POINT_CONVERSION_HYBRID=6 defaultCipherList
    EXTENSIONLESS_FORMAT_JAVASCRIPT=0@20-20 EXTENSIONLESS_FORMAT_WASM=1@20-20`,
  'crypto': `checkPrime() checkPrimeSync() createCipheriv() createDecipheriv() createDiffieHellman()
    createDiffieHellmanGroup() createECDH() createHash() createHmac() createPrivateKey() createPublicKey()
    createSecretKey() createSign() createVerify() diffieHellman() generatePrime() generatePrimeSync() getCiphers()
    getCipherInfo() getCurves() getDiffieHellman() getHashes() hkdf() hkdfSync() pbkdf2() pbkdf2Sync()
    generateKeyPair() generateKeyPairSync() generateKey() generateKeySync() privateDecrypt() privateEncrypt()
    publicDecrypt() publicEncrypt() randomBytes() randomFill() randomFillSync() randomInt() randomUUID() scrypt()
    scryptSync() sign() setEngine() timingSafeEqual() getFips() setFips() verify() Certificate() Cipher()@-20
    Cipher=undefined@22-22 Cipheriv() Decipher()@-20 Decipher=undefined@22-22 Decipheriv() DiffieHellman()
    DiffieHellmanGroup() ECDH() Hash() Hmac() KeyObject() Sign() Verify() X509Certificate() secureHeapUsed()
    createCipher()@-20 createDecipher()@-20 fips=0 DEFAULT_ENCODING="buffer"@-18 constants{} webcrypto{} subtle{}
    getRandomValues() prng() pseudoRandomBytes() rng() hash()@20 argon2()@24 argon2Sync()@24 randomUUIDv7()@24
    encapsulate()@24 decapsulate()@24`,
  'crypto.Certificate.prototype': `verifySpkac() exportPublicKey() exportChallenge()`,
  'crypto.Cipher.prototype': `update()@-20 final()@-20 setAutoPadding()@-20 getAuthTag()@-20 setAAD()@-20`,
  'crypto.Cipheriv.prototype': `update() final() setAutoPadding() getAuthTag() setAAD()`,
  'crypto.Decipher.prototype': `update()@-20 final()@-20 setAutoPadding()@-20 setAuthTag()@-20 setAAD()@-20`,
  'crypto.Decipheriv.prototype': `update() final() setAutoPadding() setAuthTag() setAAD()`,
  'crypto.DiffieHellman.prototype': `generateKeys() computeSecret() getPrime() getGenerator() getPublicKey()
    getPrivateKey() setPublicKey() setPrivateKey()`,
  'crypto.DiffieHellmanGroup.prototype': `generateKeys() computeSecret() getPrime() getGenerator() getPublicKey()
    getPrivateKey()`,
  'crypto.ECDH.prototype': `computeSecret() setPrivateKey() setPublicKey() getPrivateKey() generateKeys()
    getPublicKey()`,
  'crypto.Hash.prototype': `copy() update() digest()`,
  'crypto.Hmac.prototype': `update() digest()`,
  'crypto.KeyObject.prototype': `equals()`,
  'crypto.Sign.prototype': `update() sign()`,
  'crypto.Verify.prototype': `update() verify()`,
  'crypto.X509Certificate.prototype': `toString() toJSON() checkHost() checkEmail() checkIP() checkIssued()
    checkPrivateKey() verify() toLegacyObject()`,
  'crypto.constants': `OPENSSL_VERSION_NUMBER=810549328@-18 OPENSSL_VERSION_NUMBER=805306672@20-20
    OPENSSL_VERSION_NUMBER=810549344@22 SSL_OP_ALL=2147485776 SSL_OP_ALLOW_NO_DHE_KEX=1024
    SSL_OP_ALLOW_UNSAFE_LEGACY_RENEGOTIATION=262144 SSL_OP_CIPHER_SERVER_PREFERENCE=4194304
    SSL_OP_CISCO_ANYCONNECT=32768 SSL_OP_COOKIE_EXCHANGE=8192 SSL_OP_CRYPTOPRO_TLSEXT_BUG=2147483648
    SSL_OP_DONT_INSERT_EMPTY_FRAGMENTS=2048 SSL_OP_EPHEMERAL_RSA=0@-18 SSL_OP_LEGACY_SERVER_CONNECT=4
    SSL_OP_MICROSOFT_BIG_SSLV3_BUFFER=0@-18 SSL_OP_MICROSOFT_SESS_ID_BUG=0@-18 SSL_OP_MSIE_SSLV2_RSA_PADDING=0@-18
    SSL_OP_NETSCAPE_CA_DN_BUG=0@-18 SSL_OP_NETSCAPE_CHALLENGE_BUG=0@-18 SSL_OP_NETSCAPE_DEMO_CIPHER_CHANGE_BUG=0@-18
    SSL_OP_NETSCAPE_REUSE_CIPHER_CHANGE_BUG=0@-18 SSL_OP_NO_COMPRESSION=131072 SSL_OP_NO_ENCRYPT_THEN_MAC=524288
    SSL_OP_NO_QUERY_MTU=4096 SSL_OP_NO_RENEGOTIATION=1073741824 SSL_OP_NO_SESSION_RESUMPTION_ON_RENEGOTIATION=65536
    SSL_OP_NO_SSLv2=0 SSL_OP_NO_SSLv3=33554432 SSL_OP_NO_TICKET=16384 SSL_OP_NO_TLSv1=67108864
    SSL_OP_NO_TLSv1_1=268435456 SSL_OP_NO_TLSv1_2=134217728 SSL_OP_NO_TLSv1_3=536870912 SSL_OP_PKCS1_CHECK_1=0@-18
    SSL_OP_PKCS1_CHECK_2=0@-18 SSL_OP_PRIORITIZE_CHACHA=2097152 SSL_OP_SINGLE_DH_USE=0@-18 SSL_OP_SINGLE_ECDH_USE=0@-18
    SSL_OP_SSLEAY_080_CLIENT_DH_BUG=0@-18 SSL_OP_SSLREF2_REUSE_CERT_TYPE_BUG=0@-18 SSL_OP_TLS_BLOCK_PADDING_BUG=0@-18
    SSL_OP_TLS_D5_BUG=0@-18 SSL_OP_TLS_ROLLBACK_BUG=8388608 ENGINE_METHOD_RSA=1 ENGINE_METHOD_DSA=2 ENGINE_METHOD_DH=4
    ENGINE_METHOD_RAND=8 ENGINE_METHOD_EC=2048 ENGINE_METHOD_CIPHERS=64 ENGINE_METHOD_DIGESTS=128
    ENGINE_METHOD_PKEY_METHS=512 ENGINE_METHOD_PKEY_ASN1_METHS=1024 ENGINE_METHOD_ALL=65535 ENGINE_METHOD_NONE=0
    DH_CHECK_P_NOT_SAFE_PRIME=2 DH_CHECK_P_NOT_PRIME=1 DH_UNABLE_TO_CHECK_GENERATOR=4 DH_NOT_SUITABLE_GENERATOR=8
    ALPN_ENABLED=1@-18 RSA_PKCS1_PADDING=1 RSA_NO_PADDING=3 RSA_PKCS1_OAEP_PADDING=4 RSA_X931_PADDING=5
    RSA_PKCS1_PSS_PADDING=6 RSA_PSS_SALTLEN_DIGEST=-1 RSA_PSS_SALTLEN_MAX_SIGN=-2 RSA_PSS_SALTLEN_AUTO=-2
    defaultCoreCipherList TLS1_VERSION=769 TLS1_1_VERSION=770 TLS1_2_VERSION=771 TLS1_3_VERSION=772
    POINT_CONVERSION_COMPRESSED=2 POINT_CONVERSION_UNCOMPRESSED=4 POINT_CONVERSION_HYBRID=6 defaultCipherList`,
  'crypto.subtle': `encrypt() decrypt() sign() verify() digest() generateKey() deriveKey() deriveBits() importKey()
    exportKey() wrapKey() unwrapKey() getPublicKey()@24 encapsulateBits()@24 encapsulateKey()@24 decapsulateBits()@24
    decapsulateKey()@24`,
  'crypto.webcrypto': `subtle{} getRandomValues() randomUUID() CryptoKey()@-18`,
  'dgram': `_createSocketHandle() createSocket() Socket()`,
  'diagnostics_channel': `channel() hasSubscribers() subscribe() tracingChannel() unsubscribe() Channel()`,
  'diagnostics_channel.Channel.prototype': `subscribe() unsubscribe() bindStore() unbindStore() publish()
    runStores()`,
  'dns': `lookup() lookupService() Resolver() getDefaultResultOrder() setDefaultResultOrder() setServers()
    ADDRCONFIG=32 ALL=16 V4MAPPED=8 NODATA="ENODATA" FORMERR="EFORMERR" SERVFAIL="ESERVFAIL" NOTFOUND="ENOTFOUND"
    NOTIMP="ENOTIMP" REFUSED="EREFUSED" BADQUERY="EBADQUERY" BADNAME="EBADNAME" BADFAMILY="EBADFAMILY"
    BADRESP="EBADRESP" CONNREFUSED="ECONNREFUSED" TIMEOUT="ETIMEOUT" EOF="EOF" FILE="EFILE" NOMEM="ENOMEM"
    DESTRUCTION="EDESTRUCTION" BADSTR="EBADSTR" BADFLAGS="EBADFLAGS" NONAME="ENONAME" BADHINTS="EBADHINTS"
    NOTINITIALIZED="ENOTINITIALIZED" LOADIPHLPAPI="ELOADIPHLPAPI" ADDRGETNETWORKPARAMS="EADDRGETNETWORKPARAMS"
    CANCELLED="ECANCELLED" getServers() resolve() resolve4() resolve6() resolveAny() resolveCaa() resolveCname()
    resolveMx() resolveNaptr() resolveNs() resolvePtr() resolveSoa() resolveSrv() resolveTxt() reverse() promises{}
    resolveTlsa()@22`,
  'dns.Resolver.prototype': `resolveAny() resolve4() resolve6() resolveCaa() resolveCname() resolveMx() resolveNs()
    resolveTxt() resolveSrv() resolvePtr() resolveNaptr() resolveSoa() reverse() resolve() resolveTlsa()@22`,
  'dns/promises': `lookup() lookupService() Resolver() getDefaultResultOrder() setDefaultResultOrder() setServers()
    NODATA="ENODATA" FORMERR="EFORMERR" SERVFAIL="ESERVFAIL" NOTFOUND="ENOTFOUND" NOTIMP="ENOTIMP" REFUSED="EREFUSED"
    BADQUERY="EBADQUERY" BADNAME="EBADNAME" BADFAMILY="EBADFAMILY" BADRESP="EBADRESP" CONNREFUSED="ECONNREFUSED"
    TIMEOUT="ETIMEOUT" EOF="EOF" FILE="EFILE" NOMEM="ENOMEM" DESTRUCTION="EDESTRUCTION" BADSTR="EBADSTR"
    BADFLAGS="EBADFLAGS" NONAME="ENONAME" BADHINTS="EBADHINTS" NOTINITIALIZED="ENOTINITIALIZED"
    LOADIPHLPAPI="ELOADIPHLPAPI" ADDRGETNETWORKPARAMS="EADDRGETNETWORKPARAMS" CANCELLED="ECANCELLED" getServers()
    resolve() resolve4() resolve6() resolveAny() resolveCaa() resolveCname() resolveMx() resolveNaptr() resolveNs()
    resolvePtr() resolveSoa() resolveSrv() resolveTxt() reverse() resolveTlsa()@22`,
  'domain': `_stack=[] Domain() createDomain() create() active=null`,
  'events': `addAbortListener() once() on() getEventListeners() getMaxListeners() EventEmitter() usingDomains=false
    captureRejectionSymbol captureRejections=false EventEmitterAsyncResource() errorMonitor defaultMaxListeners=10
    kMaxEventTargetListeners kMaxEventTargetListenersWarned setMaxListeners() init() listenerCount()`,
  'events.EventEmitter.prototype': `setMaxListeners() getMaxListeners() emit() addListener() on() prependListener()
    once() prependOnceListener() removeListener() off() removeAllListeners() listeners() rawListeners() listenerCount()
    eventNames()`,
  'events.EventEmitterAsyncResource.prototype': `emit() emitDestroy()`,
  'fs': `appendFile() appendFileSync() access() accessSync() chown() chownSync() chmod() chmodSync() close()
    closeSync() copyFile() copyFileSync() cp() cpSync() createReadStream() createWriteStream() exists() existsSync()
    fchown() fchownSync() fchmod() fchmodSync() fdatasync() fdatasyncSync() fstat() fstatSync() fsync() fsyncSync()
    ftruncate() ftruncateSync() futimes() futimesSync() lchown() lchownSync() lchmod=undefined lchmodSync=undefined
    link() linkSync() lstat() lstatSync() lutimes() lutimesSync() mkdir() mkdirSync() mkdtemp() mkdtempSync() open()
    openSync() readdir() readdirSync() read() readSync() readv() readvSync() readFile() readFileSync() readlink()
    readlinkSync() realpath() realpathSync() rename() renameSync() rm() rmSync() rmdir() rmdirSync() stat() statfs()
    statSync() statfsSync() symlink() symlinkSync() truncate() truncateSync() unwatchFile() unlink() unlinkSync()
    utimes() utimesSync() watch() watchFile() writeFile() writeFileSync() write() writeSync() writev() writevSync()
    Dirent() Stats() ReadStream() WriteStream() FileReadStream() FileWriteStream() _toUnixTimestamp() Dir() opendir()
    opendirSync() F_OK=0 R_OK=4 W_OK=2 X_OK=1 constants{} promises{} openAsBlob()@20 glob()@22 globSync()@22
    mkdtempDisposableSync()@24 Utf8Stream()@24`,
  'fs.Dir.prototype': `read() processReadResult() readSyncRecursive() readSync() close() closeSync() entries()`,
  'fs.Dirent.prototype': `isDirectory() isFile() isBlockDevice() isCharacterDevice() isSymbolicLink() isFIFO()
    isSocket()`,
  'fs.FileReadStream.prototype': `open() close()`,
  'fs.FileWriteStream.prototype': `open() close() destroySoon()`,
  'fs.ReadStream.prototype': `open() close()`,
  'fs.Stats.prototype': `isFile()@-20`,
  'fs.Utf8Stream.prototype': `write()@24 flush()@24 flushSync()@24 reopen()@24 end()@24 destroy()@24`,
  'fs.WriteStream.prototype': `open() close() destroySoon()`,
  'fs.constants': `UV_FS_SYMLINK_DIR=1 UV_FS_SYMLINK_JUNCTION=2 O_RDONLY=0 O_WRONLY=1 O_RDWR=2 UV_DIRENT_UNKNOWN=0
    UV_DIRENT_FILE=1 UV_DIRENT_DIR=2 UV_DIRENT_LINK=3 UV_DIRENT_FIFO=4 UV_DIRENT_SOCKET=5 UV_DIRENT_CHAR=6
    UV_DIRENT_BLOCK=7 S_IFMT=61440 S_IFREG=32768 S_IFDIR=16384 S_IFCHR=8192 S_IFBLK=24576 S_IFIFO=4096 S_IFLNK=40960
    S_IFSOCK=49152 O_CREAT=64 O_EXCL=128 UV_FS_O_FILEMAP=0 O_NOCTTY=256 O_TRUNC=512 O_APPEND=1024 O_DIRECTORY=65536
    O_NOATIME=262144 O_NOFOLLOW=131072 O_SYNC=1052672 O_DSYNC=4096 O_DIRECT=16384 O_NONBLOCK=2048 S_IRWXU=448
    S_IRUSR=256 S_IWUSR=128 S_IXUSR=64 S_IRWXG=56 S_IRGRP=32 S_IWGRP=16 S_IXGRP=8 S_IRWXO=7 S_IROTH=4 S_IWOTH=2
    S_IXOTH=1 F_OK=0 R_OK=4 W_OK=2 X_OK=1 UV_FS_COPYFILE_EXCL=1 COPYFILE_EXCL=1 UV_FS_COPYFILE_FICLONE=2
    COPYFILE_FICLONE=2 UV_FS_COPYFILE_FICLONE_FORCE=4 COPYFILE_FICLONE_FORCE=4 EXTENSIONLESS_FORMAT_JAVASCRIPT=0@20-20
    EXTENSIONLESS_FORMAT_WASM=1@20-20`,
  'fs/promises': `access() copyFile() cp() open() opendir() rename() truncate() rm() rmdir() mkdir() readdir()
    readlink() symlink() lstat() stat() statfs() link() unlink() chmod() lchmod() lchown() chown() utimes() lutimes()
    realpath() mkdtemp() writeFile() appendFile() readFile() watch() constants{} glob()@22 mkdtempDisposable()@24`,
  'fs/promises.constants': `UV_FS_SYMLINK_DIR=1 UV_FS_SYMLINK_JUNCTION=2 O_RDONLY=0 O_WRONLY=1 O_RDWR=2
    UV_DIRENT_UNKNOWN=0 UV_DIRENT_FILE=1 UV_DIRENT_DIR=2 UV_DIRENT_LINK=3 UV_DIRENT_FIFO=4 UV_DIRENT_SOCKET=5
    UV_DIRENT_CHAR=6 UV_DIRENT_BLOCK=7 S_IFMT=61440 S_IFREG=32768 S_IFDIR=16384 S_IFCHR=8192 S_IFBLK=24576 S_IFIFO=4096
    S_IFLNK=40960 S_IFSOCK=49152 O_CREAT=64 O_EXCL=128 UV_FS_O_FILEMAP=0 O_NOCTTY=256 O_TRUNC=512 O_APPEND=1024
    O_DIRECTORY=65536 O_NOATIME=262144 O_NOFOLLOW=131072 O_SYNC=1052672 O_DSYNC=4096 O_DIRECT=16384 O_NONBLOCK=2048
    S_IRWXU=448 S_IRUSR=256 S_IWUSR=128 S_IXUSR=64 S_IRWXG=56 S_IRGRP=32 S_IWGRP=16 S_IXGRP=8 S_IRWXO=7 S_IROTH=4
    S_IWOTH=2 S_IXOTH=1 F_OK=0 R_OK=4 W_OK=2 X_OK=1 UV_FS_COPYFILE_EXCL=1 COPYFILE_EXCL=1 UV_FS_COPYFILE_FICLONE=2
    COPYFILE_FICLONE=2 UV_FS_COPYFILE_FICLONE_FORCE=4 COPYFILE_FICLONE_FORCE=4 EXTENSIONLESS_FORMAT_JAVASCRIPT=0@20-20
    EXTENSIONLESS_FORMAT_WASM=1@20-20`,
  'globalThis': `Object() Function() Array() Number() parseFloat() parseInt() Infinity NaN undefined=undefined
    Boolean() String() Symbol() Date() Promise() RegExp() Error() AggregateError() EvalError() RangeError()
    ReferenceError() SyntaxError() TypeError() URIError() globalThis{} JSON{} Math{} Intl{} ArrayBuffer() Uint8Array()
    Int8Array() Uint16Array() Int16Array() Uint32Array() Int32Array() Float32Array() Float64Array() Uint8ClampedArray()
    BigUint64Array() BigInt64Array() DataView() Map() BigInt() Set() WeakMap() WeakSet() Proxy() Reflect{}
    FinalizationRegistry() WeakRef() decodeURI() decodeURIComponent() encodeURI() encodeURIComponent() escape()
    unescape() eval() isFinite() isNaN() console{} SharedArrayBuffer() Atomics{} WebAssembly{} process{} global{}
    Buffer() queueMicrotask() clearImmediate() setImmediate() structuredClone() URL() URLSearchParams() DOMException()
    clearInterval() clearTimeout() setInterval() setTimeout() BroadcastChannel() AbortController() AbortSignal()
    Event() EventTarget() MessageChannel() MessagePort() MessageEvent() atob() btoa() Blob() Performance()
    performance{} TextEncoder() TextDecoder() TransformStream() TransformStreamDefaultController() WritableStream()
    WritableStreamDefaultController() WritableStreamDefaultWriter() ReadableStream() ReadableStreamDefaultReader()
    ReadableStreamBYOBReader() ReadableStreamBYOBRequest() ReadableByteStreamController()
    ReadableStreamDefaultController() ByteLengthQueuingStrategy() CountQueuingStrategy() TextEncoderStream()
    TextDecoderStream() CompressionStream() DecompressionStream() fetch() FormData() Headers() Request() Response()
    File()@20 PerformanceEntry()@20 PerformanceMark()@20 PerformanceMeasure()@20 PerformanceObserver()@20
    PerformanceObserverEntryList()@20 PerformanceResourceTiming()@20 crypto{}@20 Crypto()@20 CryptoKey()@20
    SubtleCrypto()@20 CustomEvent()@20 Iterator()@22 WebSocket()@22 Navigator()@22 navigator{}@22 SuppressedError()@24
    DisposableStack()@24 AsyncDisposableStack()@24 Float16Array()@24 URLPattern()@24 CloseEvent()@24`,
  'http': `_connectionListener() METHODS STATUS_CODES{} Agent() ClientRequest() IncomingMessage() OutgoingMessage()
    Server() ServerResponse() createServer() validateHeaderName() validateHeaderValue() get() request()
    setMaxIdleHTTPParsers() maxHeaderSize=16384 globalAgent{} WebSocket()@22 CloseEvent()@22 MessageEvent()@22
    setGlobalProxyFromEnv()@24`,
  'http.Agent.prototype': `createConnection() getName() addRequest() createSocket() removeSocket() keepSocketAlive()
    reuseSocket() destroy()`,
  'http.ClientRequest.prototype': `abort() destroy() onSocket() setTimeout() setNoDelay() setSocketKeepAlive()
    clearTimeout()`,
  'http.IncomingMessage.prototype': `setTimeout()`,
  'http.MessageEvent.prototype': `initMessageEvent()@22`,
  'http.OutgoingMessage.prototype': `cork() uncork() setTimeout() destroy() setHeader() setHeaders() appendHeader()
    getHeader() getHeaderNames() getRawHeaderNames() getHeaders() hasHeader() removeHeader() write() addTrailers()
    end() flushHeaders() pipe()`,
  'http.Server.prototype': `close() closeAllConnections() closeIdleConnections() setTimeout()`,
  'http.ServerResponse.prototype': `assignSocket() detachSocket() writeContinue() writeProcessing() writeEarlyHints()
    writeHead() writeHeader()`,
  'http.WebSocket.prototype': `close()@22 send()@22`,
  'http.globalAgent': `defaultPort=80 protocol="http:" options{} requests{} sockets{} freeSockets{}
    keepAliveMsecs=1000 keepAlive=false@-18 keepAlive=true@20 maxSockets maxFreeSockets=256 scheduling="lifo"
    maxTotalSockets totalSocketCount=0 createConnection() getName() addRequest() createSocket() removeSocket()
    keepSocketAlive() reuseSocket() destroy() setMaxListeners() getMaxListeners() emit() addListener() on()
    prependListener() once() prependOnceListener() removeListener() off() removeAllListeners() listeners()
    rawListeners() listenerCount() eventNames() agentKeepAliveTimeoutBuffer=1000@22`,
  'http2': `connect() constants{} createServer() createSecureServer() getDefaultSettings() getPackedSettings()
    getUnpackedSettings() sensitiveHeaders Http2ServerRequest() Http2ServerResponse() performServerHandshake()@20`,
  'http2.constants': `NGHTTP2_HCAT_REQUEST=0 NGHTTP2_HCAT_RESPONSE=1 NGHTTP2_HCAT_PUSH_RESPONSE=2
    NGHTTP2_HCAT_HEADERS=3 NGHTTP2_NV_FLAG_NONE=0 NGHTTP2_NV_FLAG_NO_INDEX=1 NGHTTP2_ERR_DEFERRED=-508
    NGHTTP2_ERR_STREAM_ID_NOT_AVAILABLE=-509 NGHTTP2_ERR_INVALID_ARGUMENT=-501 NGHTTP2_ERR_STREAM_CLOSED=-510
    NGHTTP2_ERR_NOMEM=-901 STREAM_OPTION_EMPTY_PAYLOAD=1 STREAM_OPTION_GET_TRAILERS=2 NGHTTP2_ERR_FRAME_SIZE_ERROR=-522
    NGHTTP2_SESSION_SERVER=0 NGHTTP2_SESSION_CLIENT=1 NGHTTP2_STREAM_STATE_IDLE=1 NGHTTP2_STREAM_STATE_OPEN=2
    NGHTTP2_STREAM_STATE_RESERVED_LOCAL=3 NGHTTP2_STREAM_STATE_RESERVED_REMOTE=4
    NGHTTP2_STREAM_STATE_HALF_CLOSED_LOCAL=5 NGHTTP2_STREAM_STATE_HALF_CLOSED_REMOTE=6 NGHTTP2_STREAM_STATE_CLOSED=7
    NGHTTP2_FLAG_NONE=0 NGHTTP2_FLAG_END_STREAM=1 NGHTTP2_FLAG_END_HEADERS=4 NGHTTP2_FLAG_ACK=1 NGHTTP2_FLAG_PADDED=8
    NGHTTP2_FLAG_PRIORITY=32 DEFAULT_SETTINGS_HEADER_TABLE_SIZE=4096 DEFAULT_SETTINGS_ENABLE_PUSH=1
    DEFAULT_SETTINGS_MAX_CONCURRENT_STREAMS=4294967295 DEFAULT_SETTINGS_INITIAL_WINDOW_SIZE=65535
    DEFAULT_SETTINGS_MAX_FRAME_SIZE=16384 DEFAULT_SETTINGS_MAX_HEADER_LIST_SIZE=65535
    DEFAULT_SETTINGS_ENABLE_CONNECT_PROTOCOL=0 MAX_MAX_FRAME_SIZE=16777215 MIN_MAX_FRAME_SIZE=16384
    MAX_INITIAL_WINDOW_SIZE=2147483647 NGHTTP2_SETTINGS_HEADER_TABLE_SIZE=1 NGHTTP2_SETTINGS_ENABLE_PUSH=2
    NGHTTP2_SETTINGS_MAX_CONCURRENT_STREAMS=3 NGHTTP2_SETTINGS_INITIAL_WINDOW_SIZE=4 NGHTTP2_SETTINGS_MAX_FRAME_SIZE=5
    NGHTTP2_SETTINGS_MAX_HEADER_LIST_SIZE=6 NGHTTP2_SETTINGS_ENABLE_CONNECT_PROTOCOL=8 PADDING_STRATEGY_NONE=0
    PADDING_STRATEGY_ALIGNED=1 PADDING_STRATEGY_MAX=2 PADDING_STRATEGY_CALLBACK=1 NGHTTP2_NO_ERROR=0
    NGHTTP2_PROTOCOL_ERROR=1 NGHTTP2_INTERNAL_ERROR=2 NGHTTP2_FLOW_CONTROL_ERROR=3 NGHTTP2_SETTINGS_TIMEOUT=4
    NGHTTP2_STREAM_CLOSED=5 NGHTTP2_FRAME_SIZE_ERROR=6 NGHTTP2_REFUSED_STREAM=7 NGHTTP2_CANCEL=8
    NGHTTP2_COMPRESSION_ERROR=9 NGHTTP2_CONNECT_ERROR=10 NGHTTP2_ENHANCE_YOUR_CALM=11 NGHTTP2_INADEQUATE_SECURITY=12
    NGHTTP2_HTTP_1_1_REQUIRED=13 NGHTTP2_DEFAULT_WEIGHT=16 HTTP2_HEADER_STATUS=":status" HTTP2_HEADER_METHOD=":method"
    HTTP2_HEADER_AUTHORITY=":authority" HTTP2_HEADER_SCHEME=":scheme" HTTP2_HEADER_PATH=":path"
    HTTP2_HEADER_PROTOCOL=":protocol" HTTP2_HEADER_ACCEPT_ENCODING="accept-encoding"
    HTTP2_HEADER_ACCEPT_LANGUAGE="accept-language" HTTP2_HEADER_ACCEPT_RANGES="accept-ranges"
    HTTP2_HEADER_ACCEPT="accept" HTTP2_HEADER_ACCESS_CONTROL_ALLOW_CREDENTIALS="access-control-allow-credentials"
    HTTP2_HEADER_ACCESS_CONTROL_ALLOW_HEADERS="access-control-allow-headers"
    HTTP2_HEADER_ACCESS_CONTROL_ALLOW_METHODS="access-control-allow-methods"
    HTTP2_HEADER_ACCESS_CONTROL_ALLOW_ORIGIN="access-control-allow-origin"
    HTTP2_HEADER_ACCESS_CONTROL_EXPOSE_HEADERS="access-control-expose-headers"
    HTTP2_HEADER_ACCESS_CONTROL_REQUEST_HEADERS="access-control-request-headers"
    HTTP2_HEADER_ACCESS_CONTROL_REQUEST_METHOD="access-control-request-method" HTTP2_HEADER_AGE="age"
    HTTP2_HEADER_AUTHORIZATION="authorization" HTTP2_HEADER_CACHE_CONTROL="cache-control"
    HTTP2_HEADER_CONNECTION="connection" HTTP2_HEADER_CONTENT_DISPOSITION="content-disposition"
    HTTP2_HEADER_CONTENT_ENCODING="content-encoding" HTTP2_HEADER_CONTENT_LENGTH="content-length"
    HTTP2_HEADER_CONTENT_TYPE="content-type" HTTP2_HEADER_COOKIE="cookie" HTTP2_HEADER_DATE="date"
    HTTP2_HEADER_ETAG="etag" HTTP2_HEADER_FORWARDED="forwarded" HTTP2_HEADER_HOST="host"
    HTTP2_HEADER_IF_MODIFIED_SINCE="if-modified-since" HTTP2_HEADER_IF_NONE_MATCH="if-none-match"
    HTTP2_HEADER_IF_RANGE="if-range" HTTP2_HEADER_LAST_MODIFIED="last-modified" HTTP2_HEADER_LINK="link"
    HTTP2_HEADER_LOCATION="location" HTTP2_HEADER_RANGE="range" HTTP2_HEADER_REFERER="referer"
    HTTP2_HEADER_SERVER="server" HTTP2_HEADER_SET_COOKIE="set-cookie"
    HTTP2_HEADER_STRICT_TRANSPORT_SECURITY="strict-transport-security"
    HTTP2_HEADER_TRANSFER_ENCODING="transfer-encoding" HTTP2_HEADER_TE="te"
    HTTP2_HEADER_UPGRADE_INSECURE_REQUESTS="upgrade-insecure-requests" HTTP2_HEADER_UPGRADE="upgrade"
    HTTP2_HEADER_USER_AGENT="user-agent" HTTP2_HEADER_VARY="vary"
    HTTP2_HEADER_X_CONTENT_TYPE_OPTIONS="x-content-type-options" HTTP2_HEADER_X_FRAME_OPTIONS="x-frame-options"
    HTTP2_HEADER_KEEP_ALIVE="keep-alive" HTTP2_HEADER_PROXY_CONNECTION="proxy-connection"
    HTTP2_HEADER_X_XSS_PROTECTION="x-xss-protection" HTTP2_HEADER_ALT_SVC="alt-svc"
    HTTP2_HEADER_CONTENT_SECURITY_POLICY="content-security-policy" HTTP2_HEADER_EARLY_DATA="early-data"
    HTTP2_HEADER_EXPECT_CT="expect-ct" HTTP2_HEADER_ORIGIN="origin" HTTP2_HEADER_PURPOSE="purpose"
    HTTP2_HEADER_TIMING_ALLOW_ORIGIN="timing-allow-origin" HTTP2_HEADER_X_FORWARDED_FOR="x-forwarded-for"
    HTTP2_HEADER_PRIORITY="priority" HTTP2_HEADER_ACCEPT_CHARSET="accept-charset"
    HTTP2_HEADER_ACCESS_CONTROL_MAX_AGE="access-control-max-age" HTTP2_HEADER_ALLOW="allow"
    HTTP2_HEADER_CONTENT_LANGUAGE="content-language" HTTP2_HEADER_CONTENT_LOCATION="content-location"
    HTTP2_HEADER_CONTENT_MD5="content-md5" HTTP2_HEADER_CONTENT_RANGE="content-range" HTTP2_HEADER_DNT="dnt"
    HTTP2_HEADER_EXPECT="expect" HTTP2_HEADER_EXPIRES="expires" HTTP2_HEADER_FROM="from"
    HTTP2_HEADER_IF_MATCH="if-match" HTTP2_HEADER_IF_UNMODIFIED_SINCE="if-unmodified-since"
    HTTP2_HEADER_MAX_FORWARDS="max-forwards" HTTP2_HEADER_PREFER="prefer"
    HTTP2_HEADER_PROXY_AUTHENTICATE="proxy-authenticate" HTTP2_HEADER_PROXY_AUTHORIZATION="proxy-authorization"
    HTTP2_HEADER_REFRESH="refresh" HTTP2_HEADER_RETRY_AFTER="retry-after" HTTP2_HEADER_TRAILER="trailer"
    HTTP2_HEADER_TK="tk" HTTP2_HEADER_VIA="via" HTTP2_HEADER_WARNING="warning"
    HTTP2_HEADER_WWW_AUTHENTICATE="www-authenticate" HTTP2_HEADER_HTTP2_SETTINGS="http2-settings"
    HTTP2_METHOD_ACL="ACL" HTTP2_METHOD_BASELINE_CONTROL="BASELINE-CONTROL" HTTP2_METHOD_BIND="BIND"
    HTTP2_METHOD_CHECKIN="CHECKIN" HTTP2_METHOD_CHECKOUT="CHECKOUT" HTTP2_METHOD_CONNECT="CONNECT"
    HTTP2_METHOD_COPY="COPY" HTTP2_METHOD_DELETE="DELETE" HTTP2_METHOD_GET="GET" HTTP2_METHOD_HEAD="HEAD"
    HTTP2_METHOD_LABEL="LABEL" HTTP2_METHOD_LINK="LINK" HTTP2_METHOD_LOCK="LOCK" HTTP2_METHOD_MERGE="MERGE"
    HTTP2_METHOD_MKACTIVITY="MKACTIVITY" HTTP2_METHOD_MKCALENDAR="MKCALENDAR" HTTP2_METHOD_MKCOL="MKCOL"
    HTTP2_METHOD_MKREDIRECTREF="MKREDIRECTREF" HTTP2_METHOD_MKWORKSPACE="MKWORKSPACE" HTTP2_METHOD_MOVE="MOVE"
    HTTP2_METHOD_OPTIONS="OPTIONS" HTTP2_METHOD_ORDERPATCH="ORDERPATCH" HTTP2_METHOD_PATCH="PATCH"
    HTTP2_METHOD_POST="POST" HTTP2_METHOD_PRI="PRI" HTTP2_METHOD_PROPFIND="PROPFIND" HTTP2_METHOD_PROPPATCH="PROPPATCH"
    HTTP2_METHOD_PUT="PUT" HTTP2_METHOD_REBIND="REBIND" HTTP2_METHOD_REPORT="REPORT" HTTP2_METHOD_SEARCH="SEARCH"
    HTTP2_METHOD_TRACE="TRACE" HTTP2_METHOD_UNBIND="UNBIND" HTTP2_METHOD_UNCHECKOUT="UNCHECKOUT"
    HTTP2_METHOD_UNLINK="UNLINK" HTTP2_METHOD_UNLOCK="UNLOCK" HTTP2_METHOD_UPDATE="UPDATE"
    HTTP2_METHOD_UPDATEREDIRECTREF="UPDATEREDIRECTREF" HTTP2_METHOD_VERSION_CONTROL="VERSION-CONTROL"
    HTTP_STATUS_CONTINUE=100 HTTP_STATUS_SWITCHING_PROTOCOLS=101 HTTP_STATUS_PROCESSING=102 HTTP_STATUS_EARLY_HINTS=103
    HTTP_STATUS_OK=200 HTTP_STATUS_CREATED=201 HTTP_STATUS_ACCEPTED=202 HTTP_STATUS_NON_AUTHORITATIVE_INFORMATION=203
    HTTP_STATUS_NO_CONTENT=204 HTTP_STATUS_RESET_CONTENT=205 HTTP_STATUS_PARTIAL_CONTENT=206
    HTTP_STATUS_MULTI_STATUS=207 HTTP_STATUS_ALREADY_REPORTED=208 HTTP_STATUS_IM_USED=226
    HTTP_STATUS_MULTIPLE_CHOICES=300 HTTP_STATUS_MOVED_PERMANENTLY=301 HTTP_STATUS_FOUND=302 HTTP_STATUS_SEE_OTHER=303
    HTTP_STATUS_NOT_MODIFIED=304 HTTP_STATUS_USE_PROXY=305 HTTP_STATUS_TEMPORARY_REDIRECT=307
    HTTP_STATUS_PERMANENT_REDIRECT=308 HTTP_STATUS_BAD_REQUEST=400 HTTP_STATUS_UNAUTHORIZED=401
    HTTP_STATUS_PAYMENT_REQUIRED=402 HTTP_STATUS_FORBIDDEN=403 HTTP_STATUS_NOT_FOUND=404
    HTTP_STATUS_METHOD_NOT_ALLOWED=405 HTTP_STATUS_NOT_ACCEPTABLE=406 HTTP_STATUS_PROXY_AUTHENTICATION_REQUIRED=407
    HTTP_STATUS_REQUEST_TIMEOUT=408 HTTP_STATUS_CONFLICT=409 HTTP_STATUS_GONE=410 HTTP_STATUS_LENGTH_REQUIRED=411
    HTTP_STATUS_PRECONDITION_FAILED=412 HTTP_STATUS_PAYLOAD_TOO_LARGE=413 HTTP_STATUS_URI_TOO_LONG=414
    HTTP_STATUS_UNSUPPORTED_MEDIA_TYPE=415 HTTP_STATUS_RANGE_NOT_SATISFIABLE=416 HTTP_STATUS_EXPECTATION_FAILED=417
    HTTP_STATUS_TEAPOT=418 HTTP_STATUS_MISDIRECTED_REQUEST=421 HTTP_STATUS_UNPROCESSABLE_ENTITY=422
    HTTP_STATUS_LOCKED=423 HTTP_STATUS_FAILED_DEPENDENCY=424 HTTP_STATUS_TOO_EARLY=425 HTTP_STATUS_UPGRADE_REQUIRED=426
    HTTP_STATUS_PRECONDITION_REQUIRED=428 HTTP_STATUS_TOO_MANY_REQUESTS=429
    HTTP_STATUS_REQUEST_HEADER_FIELDS_TOO_LARGE=431 HTTP_STATUS_UNAVAILABLE_FOR_LEGAL_REASONS=451
    HTTP_STATUS_INTERNAL_SERVER_ERROR=500 HTTP_STATUS_NOT_IMPLEMENTED=501 HTTP_STATUS_BAD_GATEWAY=502
    HTTP_STATUS_SERVICE_UNAVAILABLE=503 HTTP_STATUS_GATEWAY_TIMEOUT=504 HTTP_STATUS_HTTP_VERSION_NOT_SUPPORTED=505
    HTTP_STATUS_VARIANT_ALSO_NEGOTIATES=506 HTTP_STATUS_INSUFFICIENT_STORAGE=507 HTTP_STATUS_LOOP_DETECTED=508
    HTTP_STATUS_BANDWIDTH_LIMIT_EXCEEDED=509 HTTP_STATUS_NOT_EXTENDED=510
    HTTP_STATUS_NETWORK_AUTHENTICATION_REQUIRED=511`,
  'https': `Agent() globalAgent{} Server() createServer() get() request()`,
  'https.globalAgent': `defaultPort=443 protocol="https:" options{} requests{} sockets{} freeSockets{}
    keepAliveMsecs=1000 keepAlive=false@-18 keepAlive=true@20 maxSockets maxFreeSockets=256 scheduling="lifo"
    maxTotalSockets totalSocketCount=0 maxCachedSessions=100 createConnection() getName() addRequest() createSocket()
    removeSocket() keepSocketAlive() reuseSocket() destroy() setMaxListeners() getMaxListeners() emit() addListener()
    on() prependListener() once() prependOnceListener() removeListener() off() removeAllListeners() listeners()
    rawListeners() listenerCount() eventNames() agentKeepAliveTimeoutBuffer=1000@22`,
  'inspector': `open() close() url() waitForDebugger() console{} Session() Network{}@20 NetworkResources{}@22
    DOMStorage{}@24`,
  'inspector.DOMStorage': `domStorageItemAdded()@24 domStorageItemRemoved()@24 domStorageItemUpdated()@24
    domStorageItemsCleared()@24 registerStorage()@24`,
  'inspector.Network': `requestWillBeSent()@20 responseReceived()@20 loadingFinished()@20 loadingFailed()@20
    dataSent()@22 dataReceived()@22 webSocketCreated()@24 webSocketClosed()@24
    webSocketHandshakeResponseReceived()@24`,
  'inspector.NetworkResources': `put()@22`,
  'inspector.console': `debug() error() info() log() warn() dir() dirxml() table() trace() group() groupCollapsed()
    groupEnd() clear() count() countReset() assert() profile() profileEnd() time() timeLog() timeEnd() timeStamp()
    context() createTask()@22`,
  'inspector/promises': `open()@20 close()@20 url()@20 waitForDebugger()@20 console{}@20 Session()@20 Network{}@20
    NetworkResources{}@22 DOMStorage{}@24`,
  'inspector/promises.DOMStorage': `domStorageItemAdded()@24 domStorageItemRemoved()@24 domStorageItemUpdated()@24
    domStorageItemsCleared()@24 registerStorage()@24`,
  'inspector/promises.Network': `requestWillBeSent()@20 responseReceived()@20 loadingFinished()@20 loadingFailed()@20
    dataSent()@22 dataReceived()@22 webSocketCreated()@24 webSocketClosed()@24
    webSocketHandshakeResponseReceived()@24`,
  'inspector/promises.NetworkResources': `put()@22`,
  'inspector/promises.console': `debug()@20 error()@20 info()@20 log()@20 warn()@20 dir()@20 dirxml()@20 table()@20
    trace()@20 group()@20 groupCollapsed()@20 groupEnd()@20 clear()@20 count()@20 countReset()@20 assert()@20
    profile()@20 profileEnd()@20 time()@20 timeLog()@20 timeEnd()@20 timeStamp()@20 context()@20 createTask()@22`,
  'module': `_stat() _cache{} _pathCache{} _extensions{} globalPaths
    wrap() wrapper _debug() isBuiltin() _readPackage() _findPath()
    _nodeModulePaths() _resolveLookupPaths() _load() _resolveFilename() createRequire() _initPaths() _preloadModules()
    syncBuiltinESMExports() Module() builtinModules runMain() findSourceMap() register() SourceMap() registerHooks()@22
    constants{}@22 enableCompileCache()@22 findPackageJSON()@22 flushCompileCache()@22 stripTypeScriptTypes()@22
    getCompileCacheDir()@22 getSourceMapsSupport()@22 setSourceMapsSupport()@22`,
  'module.constants': `compileCacheStatus{}@22`,
  'module.constants.compileCacheStatus': `FAILED=0@22 ENABLED=1@22 ALREADY_ENABLED=2@22 DISABLED=3@22`,
  'navigator': `hardwareConcurrency@22 language="en-US"@22 languages=["en-US"]@22 userAgent="Node.js/22"@22-22
    userAgent="Node.js/24"@24 platform@22 locks{}@24`,
  'net': `_createServerHandle() _normalizeArgs() _setSimultaneousAccepts()@-22 BlockList() SocketAddress() connect()
    createConnection() createServer() isIP() isIPv4() isIPv6() Server() Socket() Stream() getDefaultAutoSelectFamily()
    setDefaultAutoSelectFamily() getDefaultAutoSelectFamilyAttemptTimeout()
    setDefaultAutoSelectFamilyAttemptTimeout()`,
  'net.BlockList.prototype': `addAddress() addRange() addSubnet() check() toJSON()@22 fromJSON()@22`,
  'net.Server.prototype': `listen() address() getConnections() close() ref() unref()`,
  'net.Socket.prototype': `setTimeout() setNoDelay() setKeepAlive() address() end() resetAndDestroy() pause()
    resume() read() destroySoon() connect() ref() unref() setTypeOfService()@24 getTypeOfService()@24`,
  'net.SocketAddress.prototype': `toJSON()`,
  'net.Stream.prototype': `setTimeout() setNoDelay() setKeepAlive() address() end() resetAndDestroy() pause()
    resume() read() destroySoon() connect() ref() unref() setTypeOfService()@24 getTypeOfService()@24`,
  'os': `arch() availableParallelism() cpus() endianness() freemem() getPriority() homedir() hostname() loadavg()
    networkInterfaces() platform() release() setPriority() tmpdir() totalmem() type() userInfo() uptime() version()
    machine() constants{} EOL devNull="/dev/null"`,
  'os.constants': `UV_UDP_REUSEADDR=4 dlopen{} errno{} signals{} priority{}`,
  'os.constants.dlopen': `RTLD_LAZY=1 RTLD_NOW=2 RTLD_GLOBAL=256 RTLD_LOCAL=0 RTLD_DEEPBIND=8`,
  'os.constants.errno': `E2BIG=7 EACCES=13 EADDRINUSE=98 EADDRNOTAVAIL=99 EAFNOSUPPORT=97 EAGAIN=11 EALREADY=114
    EBADF=9 EBADMSG=74 EBUSY=16 ECANCELED=125 ECHILD=10 ECONNABORTED=103 ECONNREFUSED=111 ECONNRESET=104 EDEADLK=35
    EDESTADDRREQ=89 EDOM=33 EDQUOT=122 EEXIST=17 EFAULT=14 EFBIG=27 EHOSTUNREACH=113 EIDRM=43 EILSEQ=84 EINPROGRESS=115
    EINTR=4 EINVAL=22 EIO=5 EISCONN=106 EISDIR=21 ELOOP=40 EMFILE=24 EMLINK=31 EMSGSIZE=90 EMULTIHOP=72 ENAMETOOLONG=36
    ENETDOWN=100 ENETRESET=102 ENETUNREACH=101 ENFILE=23 ENOBUFS=105 ENODATA=61 ENODEV=19 ENOENT=2 ENOEXEC=8 ENOLCK=37
    ENOLINK=67 ENOMEM=12 ENOMSG=42 ENOPROTOOPT=92 ENOSPC=28 ENOSR=63 ENOSTR=60 ENOSYS=38 ENOTCONN=107 ENOTDIR=20
    ENOTEMPTY=39 ENOTSOCK=88 ENOTSUP=95 ENOTTY=25 ENXIO=6 EOPNOTSUPP=95 EOVERFLOW=75 EPERM=1 EPIPE=32 EPROTO=71
    EPROTONOSUPPORT=93 EPROTOTYPE=91 ERANGE=34 EROFS=30 ESPIPE=29 ESRCH=3 ESTALE=116 ETIME=62 ETIMEDOUT=110 ETXTBSY=26
    EWOULDBLOCK=11 EXDEV=18`,
  'os.constants.priority': `PRIORITY_LOW=19 PRIORITY_BELOW_NORMAL=10 PRIORITY_NORMAL=0 PRIORITY_ABOVE_NORMAL=-7
    PRIORITY_HIGH=-14 PRIORITY_HIGHEST=-20`,
  'os.constants.signals': `SIGHUP=1 SIGINT=2 SIGQUIT=3 SIGILL=4 SIGTRAP=5 SIGABRT=6 SIGIOT=6 SIGBUS=7 SIGFPE=8
    SIGKILL=9 SIGUSR1=10 SIGSEGV=11 SIGUSR2=12 SIGPIPE=13 SIGALRM=14 SIGTERM=15 SIGCHLD=17 SIGSTKFLT=16 SIGCONT=18
    SIGSTOP=19 SIGTSTP=20 SIGTTIN=21 SIGTTOU=22 SIGURG=23 SIGXCPU=24 SIGXFSZ=25 SIGVTALRM=26 SIGPROF=27 SIGWINCH=28
    SIGIO=29 SIGPOLL=29 SIGPWR=30 SIGSYS=31 SIGUNUSED=31@-18`,
  'path': `resolve() normalize() isAbsolute() join() relative() toNamespacedPath() dirname() basename() extname()
    format() parse() sep="/" delimiter=":" win32{} posix{} _makeLong() matchesGlob()@20`,
  'path.win32': `resolve() normalize() isAbsolute() join() relative() toNamespacedPath() dirname() basename()
    extname() format() parse() sep delimiter=";" win32{} posix{} matchesGlob()@20`,
  'path/posix': `resolve() normalize() isAbsolute() join() relative() toNamespacedPath() dirname() basename()
    extname() format() parse() sep="/" delimiter=":" win32{} posix{} _makeLong() matchesGlob()@20`,
  'path/posix.win32': `resolve() normalize() isAbsolute() join() relative() toNamespacedPath() dirname() basename()
    extname() format() parse() sep delimiter=";" win32{} posix{} matchesGlob()@20`,
  'path/win32': `resolve() normalize() isAbsolute() join() relative() toNamespacedPath() dirname() basename()
    extname() format() parse() sep delimiter=";" win32{} posix{} _makeLong() matchesGlob()@20`,
  'path/win32.win32': `resolve() normalize() isAbsolute() join() relative() toNamespacedPath() dirname() basename()
    extname() format() parse() sep delimiter=";" win32{} posix{} matchesGlob()@20`,
  'perf_hooks': `Performance() PerformanceEntry() PerformanceMark() PerformanceMeasure() PerformanceObserver()
    PerformanceObserverEntryList() PerformanceResourceTiming() monitorEventLoopDelay() createHistogram() performance{}
    constants{} eventLoopUtilization()@24 timerify()@24`,
  'perf_hooks.Performance.prototype': `clearMarks() clearMeasures() clearResourceTimings() eventLoopUtilization()
    getEntries() getEntriesByName() getEntriesByType() mark() measure() markResourceTiming() now()
    setResourceTimingBufferSize() timerify() toJSON()`,
  'perf_hooks.PerformanceEntry.prototype': `toJSON()`,
  'perf_hooks.PerformanceMark.prototype': `toJSON()@20`,
  'perf_hooks.PerformanceMeasure.prototype': `toJSON()@20`,
  'perf_hooks.PerformanceObserver.prototype': `observe() disconnect() takeRecords()`,
  'perf_hooks.PerformanceObserverEntryList.prototype': `getEntries() getEntriesByType() getEntriesByName()`,
  'perf_hooks.PerformanceResourceTiming.prototype': `toJSON()@20`,
  'perf_hooks.constants': `NODE_PERFORMANCE_GC_MAJOR=4 NODE_PERFORMANCE_GC_MINOR=1 NODE_PERFORMANCE_GC_INCREMENTAL=8
    NODE_PERFORMANCE_GC_WEAKCB=16 NODE_PERFORMANCE_GC_FLAGS_NO=0 NODE_PERFORMANCE_GC_FLAGS_CONSTRUCT_RETAINED=2
    NODE_PERFORMANCE_GC_FLAGS_FORCED=4 NODE_PERFORMANCE_GC_FLAGS_SYNCHRONOUS_PHANTOM_PROCESSING=8
    NODE_PERFORMANCE_GC_FLAGS_ALL_AVAILABLE_GARBAGE=16 NODE_PERFORMANCE_GC_FLAGS_ALL_EXTERNAL_MEMORY=32
    NODE_PERFORMANCE_GC_FLAGS_SCHEDULE_IDLE=64 NODE_PERFORMANCE_ENTRY_TYPE_GC=0 NODE_PERFORMANCE_ENTRY_TYPE_HTTP=1
    NODE_PERFORMANCE_ENTRY_TYPE_HTTP2=2 NODE_PERFORMANCE_ENTRY_TYPE_NET=3 NODE_PERFORMANCE_ENTRY_TYPE_DNS=4
    NODE_PERFORMANCE_MILESTONE_ENVIRONMENT=0@-18 NODE_PERFORMANCE_MILESTONE_ENVIRONMENT=2@20
    NODE_PERFORMANCE_MILESTONE_NODE_START=1@-18 NODE_PERFORMANCE_MILESTONE_NODE_START=3@20
    NODE_PERFORMANCE_MILESTONE_V8_START=2@-18 NODE_PERFORMANCE_MILESTONE_V8_START=4@20
    NODE_PERFORMANCE_MILESTONE_LOOP_START=3@-18 NODE_PERFORMANCE_MILESTONE_LOOP_START=5@20
    NODE_PERFORMANCE_MILESTONE_LOOP_EXIT=4@-18 NODE_PERFORMANCE_MILESTONE_LOOP_EXIT=6@20
    NODE_PERFORMANCE_MILESTONE_BOOTSTRAP_COMPLETE=5@-18 NODE_PERFORMANCE_MILESTONE_BOOTSTRAP_COMPLETE=7@20
    NODE_PERFORMANCE_MILESTONE_TIME_ORIGIN_TIMESTAMP=0@20 NODE_PERFORMANCE_MILESTONE_TIME_ORIGIN=1@20`,
  'performance': `clearMarks() clearMeasures() clearResourceTimings() eventLoopUtilization() getEntries()
    getEntriesByName() getEntriesByType() mark() measure() nodeTiming{} markResourceTiming() now()
    setResourceTimingBufferSize() timerify() timeOrigin=1798562405265.034@-18 timeOrigin=1798562405648.724@20-20
    timeOrigin=1798562405832.092@22-22 timeOrigin=1798562406149.968@24 toJSON() addEventListener()
    removeEventListener() dispatchEvent() onresourcetimingbufferfull=null@20`,
  'process': `version="v18.20.5"@-18 version="v20.20.2"@20-20 version="v22.22.3"@22-22 version="v24.16.0"@24
    versions{} arch="x64" platform="linux" release{} _rawDebug() moduleLoadList binding() _linkedBinding() _events{}
    _eventsCount=3 _maxListeners=undefined domain=null _exiting=false config{} dlopen() uptime() _getActiveRequests()
    _getActiveHandles() getActiveResourcesInfo() reallyExit() _kill() cpuUsage() resourceUsage() memoryUsage()
    constrainedMemory() kill() exit() hrtime() openStdin() getuid() geteuid() getgid() getegid() getgroups()
    allowedNodeEnvironmentFlags{} assert()@-22 features{} _fatalException() setUncaughtExceptionCaptureCallback()
    hasUncaughtExceptionCaptureCallback() emitWarning() nextTick() _tickCallback() sourceMapsEnabled=false
    setSourceMapsEnabled() _debugProcess() _debugEnd() _startProfilerIdleNotifier() _stopProfilerIdleNotifier()
    stdout{} stdin{} stderr{} abort() umask() chdir() cwd() initgroups() setgroups() setegid() seteuid() setgid()
    setuid() env{} title argv execArgv pid ppid execPath debugPort=9229 argv0 exitCode=undefined _preload_modules=[]
    report{} mainModule{} setMaxListeners() getMaxListeners() emit() addListener() on() prependListener() once()
    prependOnceListener() removeListener() off() removeAllListeners() listeners() rawListeners() listenerCount()
    eventNames() loadEnvFile()@20 availableMemory()@20 getBuiltinModule()@20 threadCpuUsage()@22 execve()@22 ref()@22
    unref()@22 finalization{}@22`,
  'process.allowedNodeEnvironmentFlags': `add() delete() clear() has() entries() forEach() size=189@-18
    size=230@20-20 size=271@22-22 size=277@24 values() keys() union()@22 intersection()@22 difference()@22
    symmetricDifference()@22 isSubsetOf()@22 isSupersetOf()@22 isDisjointFrom()@22`,
  'process.config': `target_defaults{} variables{}`,
  'process.features': `inspector=true debug=false uv=true ipv6=true tls_alpn=true tls_sni=true tls_ocsp=true tls=true
    cached_builtins=false@-18 cached_builtins=true@20-20 cached_builtins=false@22 require_module=true@20
    openssl_is_boringssl=false@22 typescript="strip"@22 quic=false@24`,
  'process.finalization': `register()@22 registerBeforeExit()@22 unregister()@22`,
  'process.release': `name="node" lts="Hydrogen"@-18 lts="Iron"@20-20 lts="Jod"@22-22 lts="Krypton"@24 sourceUrl
    headersUrl`,
  'process.report': `writeReport() getReport() directory="" filename="" compact=false signal="SIGUSR2"
    reportOnFatalError=false reportOnSignal=false reportOnUncaughtException=false excludeNetwork=false@20
    excludeEnv=false@22`,
  'process.stdin': `connecting=false allowHalfOpen=false server=null fd=0 setTimeout() setNoDelay() setKeepAlive()
    address() pending=false readyState="readOnly" bufferSize=0 end() resetAndDestroy() pause() resume() read()
    destroySoon() bytesRead remoteAddress=undefined remoteFamily=undefined remotePort=undefined localAddress=undefined
    localPort=undefined localFamily=undefined bytesWritten connect() ref() unref() write() cork() uncork()
    setDefaultEncoding() writable=false writableHighWaterMark=16384@-20 writableHighWaterMark=65536@22
    writableObjectMode=false writableBuffer=[] writableLength=0 writableFinished=true writableCorked=0
    writableEnded=true writableNeedDrain=false destroyed=false destroy() push() unshift() isPaused() setEncoding()
    pipe() unpipe() on() addListener() removeListener() off() removeAllListeners() wrap() iterator() readable=true
    readableDidRead=false readableAborted=false readableHighWaterMark=16384@-20 readableHighWaterMark=65536@22
    readableBuffer{}@-18 readableBuffer=[]@20 readableFlowing=null readableLength=0 readableObjectMode=false
    readableEncoding=null errored=null closed=false readableEnded=false asIndexedPairs()@-20 drop() filter() flatMap()
    map() take() compose() every() forEach() reduce() toArray() some() find() setMaxListeners() getMaxListeners()
    emit() prependListener() once() prependOnceListener() listeners() rawListeners() listenerCount() eventNames()
    setTypeOfService()@24 getTypeOfService()@24`,
  'process.versions': `node="18.20.5"@-18 node="20.20.2"@20-20 node="22.22.3"@22-22 node="24.16.0"@24
    acorn="8.13.0"@-18 acorn="8.16.0"@20 ada="2.8.0"@-18 ada="2.9.2"@20-22 ada="3.4.4"@24 ares="1.29.0"@-18
    ares="1.34.6"@20 base64="0.5.2"@-18 brotli="1.1.0"@-22 brotli="1.2.1"@24 cjs_module_lexer="1.2.2"@-18
    cjs_module_lexer="2.2.0"@20-22 cldr="45.0"@-18 cldr="48.0"@20 icu="75.1"@-18 icu="78.2"@20-20 icu="78.3"@22
    llhttp="6.1.1"@-18 llhttp="9.3.1"@20-22 llhttp="9.4.1"@24 modules="108"@-18 modules="115"@20-20 modules="127"@22-22
    modules="137"@24 napi="9"@-20 napi="10"@22 nghttp2="1.61.0"@-20 nghttp2="1.64.0"@22-22 nghttp2="1.68.1"@24
    openssl="3.6.5"@-18 openssl="3.0.19"@20-20 openssl="3.6.5"@22 simdutf="5.6.0"@-18 simdutf="6.4.2"@20-22
    simdutf="6.4.0"@24 tz="2024a"@-18 tz="2025c"@20-20 tz="2026a"@22 undici="5.28.4"@-18 undici="6.24.1"@20-22
    undici="7.25.0"@24 unicode="15.1"@-18 unicode="17.0"@20 uv="1.52.1"@-18 uv="1.46.0"@20-20 uv="1.52.1"@22
    uvwasi="0.0.19"@-18 uvwasi="0.0.23"@20 v8="10.2.154.26-node.37"@-18 v8="11.3.244.8-node.38"@20-20
    v8="12.4.254.21-node.56"@22-22 v8="13.6.233.17-node.49"@24 zlib="1.3.1"@-18 zlib="1.3.1-e00f703"@20-20
    zlib="1.3.2"@22 amaro="1.1.8"@22-22 amaro="1.1.9"@24 nbytes="0.1.3"@22-22 nbytes="0.1.4"@24 ncrypto="0.0.1"@22
    simdjson="4.5.0"@22-22 simdjson="4.6.1"@24 sqlite="3.51.3"@22-22 sqlite="3.53.1"@24 zstd="1.5.7"@22
    merve="1.2.2"@24 nghttp3=""@24 ngtcp2=""@24`,
  'punycode': `version="2.1.0" ucs2{} decode() encode() toASCII() toUnicode()`,
  'punycode.ucs2': `decode() encode()`,
  'querystring': `unescapeBuffer() unescape() escape() stringify() encode() parse() decode()`,
  'readline': `Interface() clearLine() clearScreenDown() createInterface() cursorTo() emitKeypressEvents()
    moveCursor() promises{}`,
  'readline.Interface.prototype': `question()`,
  'readline/promises': `Interface() Readline() createInterface()`,
  'repl': `start() writer() REPLServer() REPL_MODE_SLOPPY REPL_MODE_STRICT Recoverable() builtinModules _builtinLibs
    isValidSyntax()@20`,
  'sea': `isSea()@20 getAsset()@20 getRawAsset()@20 getAssetAsBlob()@20 getAssetKeys()@22`,
  'sqlite': `DatabaseSync()@22 StatementSync()@22 constants{}@22 backup()@22 Session()@24`,
  'sqlite.constants': `SQLITE_CHANGESET_OMIT=0@22 SQLITE_CHANGESET_REPLACE=1@22 SQLITE_CHANGESET_ABORT=2@22
    SQLITE_CHANGESET_DATA=1@22 SQLITE_CHANGESET_NOTFOUND=2@22 SQLITE_CHANGESET_CONFLICT=3@22
    SQLITE_CHANGESET_CONSTRAINT=4@22 SQLITE_CHANGESET_FOREIGN_KEY=5@22 SQLITE_OK=0@24 SQLITE_DENY=1@24
    SQLITE_IGNORE=2@24 SQLITE_CREATE_INDEX=1@24 SQLITE_CREATE_TABLE=2@24 SQLITE_CREATE_TEMP_INDEX=3@24
    SQLITE_CREATE_TEMP_TABLE=4@24 SQLITE_CREATE_TEMP_TRIGGER=5@24 SQLITE_CREATE_TEMP_VIEW=6@24
    SQLITE_CREATE_TRIGGER=7@24 SQLITE_CREATE_VIEW=8@24 SQLITE_DELETE=9@24 SQLITE_DROP_INDEX=10@24
    SQLITE_DROP_TABLE=11@24 SQLITE_DROP_TEMP_INDEX=12@24 SQLITE_DROP_TEMP_TABLE=13@24 SQLITE_DROP_TEMP_TRIGGER=14@24
    SQLITE_DROP_TEMP_VIEW=15@24 SQLITE_DROP_TRIGGER=16@24 SQLITE_DROP_VIEW=17@24 SQLITE_INSERT=18@24
    SQLITE_PRAGMA=19@24 SQLITE_READ=20@24 SQLITE_SELECT=21@24 SQLITE_TRANSACTION=22@24 SQLITE_UPDATE=23@24
    SQLITE_ATTACH=24@24 SQLITE_DETACH=25@24 SQLITE_ALTER_TABLE=26@24 SQLITE_REINDEX=27@24 SQLITE_ANALYZE=28@24
    SQLITE_CREATE_VTABLE=29@24 SQLITE_DROP_VTABLE=30@24 SQLITE_FUNCTION=31@24 SQLITE_SAVEPOINT=32@24 SQLITE_COPY=0@24
    SQLITE_RECURSIVE=33@24`,
  'stream': `isDestroyed() isDisturbed() isErrored() isReadable() isWritable() Readable() Writable() Duplex()
    Transform() PassThrough() pipeline() addAbortSignal() finished() destroy() compose() setDefaultHighWaterMark()
    getDefaultHighWaterMark() promises{} Stream() _isUint8Array() _uint8ArrayToBuffer() addAbortListener() once() on()
    getEventListeners() getMaxListeners() EventEmitter() usingDomains=true captureRejectionSymbol
    captureRejections=false EventEmitterAsyncResource() errorMonitor defaultMaxListeners=10 kMaxEventTargetListeners
    kMaxEventTargetListenersWarned setMaxListeners() init() listenerCount() duplexPair()@20 _isArrayBufferView()@20`,
  'stream.Duplex.prototype': `write() cork() uncork() setDefaultEncoding() end() destroy()@20`,
  'stream.EventEmitter.prototype': `setMaxListeners() getMaxListeners() emit() addListener() on() prependListener()
    once() prependOnceListener() removeListener() off() removeAllListeners() listeners() rawListeners() listenerCount()
    eventNames()`,
  'stream.EventEmitterAsyncResource.prototype': `emit() emitDestroy()`,
  'stream.Readable.prototype': `destroy() push() unshift() isPaused() setEncoding() read() pipe() unpipe() on()
    addListener() removeListener() off() removeAllListeners() resume() pause() wrap() iterator() asIndexedPairs()@-20
    drop() filter() flatMap() map() take() compose() every() forEach() reduce() toArray() some() find()`,
  'stream.Stream.prototype': `pipe() eventNames()@20`,
  'stream.Writable.prototype': `pipe() write() cork() uncork() setDefaultEncoding() end() destroy()`,
  'stream/consumers': `arrayBuffer() blob() buffer() text() json() bytes()@24`,
  'stream/promises': `finished() pipeline()`,
  'stream/web': `ReadableStream() ReadableStreamDefaultReader() ReadableStreamBYOBReader()
    ReadableStreamBYOBRequest() ReadableByteStreamController() ReadableStreamDefaultController() TransformStream()
    TransformStreamDefaultController() WritableStream() WritableStreamDefaultWriter() WritableStreamDefaultController()
    ByteLengthQueuingStrategy() CountQueuingStrategy() TextEncoderStream() TextDecoderStream() CompressionStream()
    DecompressionStream()`,
  'string_decoder': `StringDecoder()`,
  'string_decoder.StringDecoder.prototype': `write() end() text()`,
  'sys': `_errnoException() _exceptionWithHostPort() _extend() callbackify() debug() debuglog() deprecate() format()
    formatWithOptions() getSystemErrorMap() getSystemErrorName() inherits() inspect() isArray() isBoolean()@-22
    isBuffer()@-22 isDeepStrictEqual() isNull()@-22 isNullOrUndefined()@-22 isNumber()@-22 isString()@-22
    isSymbol()@-22 isUndefined()@-22 isRegExp()@-22 isObject()@-22 isDate()@-22 isError()@-22 isFunction()@-22
    isPrimitive()@-22 log()@-22 promisify() stripVTControlCharacters() toUSVString() transferableAbortSignal()
    transferableAbortController() aborted() types{} parseArgs() TextDecoder() TextEncoder() MIMEType() MIMEParams()
    styleText()@20 parseEnv()@20 getCallSite()@22-22 getCallSites()@22 getSystemErrorMessage()@22 diff()@22
    setTraceSigInt()@22 convertProcessSignalToExitCode()@24`,
  'test': `skip() todo() only() after() afterEach() before() beforeEach() describe() it() run() test() mock{}
    suite()@20 snapshot{}@22 assert{}@22 expectFailure()@24`,
  'test.assert': `register()@22`,
  'test.mock': `timers{} fn() method() getter() setter() reset() restoreAll() property()@22`,
  'test.snapshot': `setDefaultSnapshotSerializers()@22 setResolveSnapshotPath()@22`,
  'test/reporters': `dot() junit() spec() tap() lcov{}@20-22 lcov()@24`,
  'test/reporters.lcov': `allowHalfOpen=true@20-22 domain=null@20-22 write()@20-22 cork()@20-22 uncork()@20-22
    setDefaultEncoding()@20-22 end()@20-22 destroy()@20-22 writable=true@20-22 writableHighWaterMark=16@20-22
    writableObjectMode=true@20-22 writableBuffer=[]@20-22 writableLength=0@20-22 writableFinished=false@20-22
    writableCorked=0@20-22 writableEnded=false@20-22 writableNeedDrain=false@20-22 destroyed=false@20-22 push()@20-22
    unshift()@20-22 isPaused()@20-22 setEncoding()@20-22 read()@20-22 pipe()@20-22 unpipe()@20-22 on()@20-22
    addListener()@20-22 removeListener()@20-22 off()@20-22 removeAllListeners()@20-22 resume()@20-22 pause()@20-22
    wrap()@20-22 iterator()@20-22 readable=true@20-22 readableDidRead=false@20-22 readableAborted=false@20-22
    readableHighWaterMark=16384@20-20 readableHighWaterMark=65536@22-22 readableBuffer=[]@20-22
    readableFlowing=null@20-22 readableLength=0@20-22 readableObjectMode=false@20-22 readableEncoding=null@20-22
    errored=null@20-22 closed=false@20-22 readableEnded=false@20-22 asIndexedPairs()@20-20 drop()@20-22 filter()@20-22
    flatMap()@20-22 map()@20-22 take()@20-22 compose()@20-22 every()@20-22 forEach()@20-22 reduce()@20-22
    toArray()@20-22 some()@20-22 find()@20-22 eventNames()@20-22 setMaxListeners()@20-22 getMaxListeners()@20-22
    emit()@20-22 prependListener()@20-22 once()@20-22 prependOnceListener()@20-22 listeners()@20-22
    rawListeners()@20-22 listenerCount()@20-22`,
  'timers': `setTimeout() clearTimeout() setImmediate() clearImmediate() setInterval() clearInterval()
    _unrefActive()@-22 active()@-22 unenroll()@-22 enroll()@-22 promises{}@20`,
  'timers/promises': `setTimeout() setImmediate() setInterval() scheduler{}`,
  'timers/promises.scheduler': `yield() wait()`,
  'tls': `CLIENT_RENEG_LIMIT=3 CLIENT_RENEG_WINDOW=600 DEFAULT_CIPHERS DEFAULT_ECDH_CURVE="auto"
    DEFAULT_MIN_VERSION="TLSv1.2" DEFAULT_MAX_VERSION="TLSv1.3" getCiphers() rootCertificates convertALPNProtocols()
    checkServerIdentity() createSecureContext() SecureContext() TLSSocket() Server() createServer() connect()
    createSecurePair()@-22 getCACertificates()@22 setDefaultCACertificates()@22`,
  'trace_events': `createTracing() getEnabledCategories()`,
  'tty': `isatty() ReadStream() WriteStream()`,
  'url': `Url() parse() resolve() resolveObject() format() URL() URLSearchParams() domainToASCII() domainToUnicode()
    pathToFileURL() fileURLToPath() urlToHttpOptions() fileURLToPathBuffer()@22 URLPattern()@24`,
  'url.URL.prototype': `toString() toJSON()`,
  'url.URLPattern.prototype': `exec()@24 test()@24`,
  'url.URLSearchParams.prototype': `append() delete() get() getAll() has() set() sort() entries() forEach() keys()
    values() toString()`,
  'url.Url.prototype': `parse() format() resolve() resolveObject() parseHost()`,
  'util': `_errnoException() _exceptionWithHostPort() _extend() callbackify() debug() debuglog() deprecate() format()
    formatWithOptions() getSystemErrorMap() getSystemErrorName() inherits() inspect() isArray() isBoolean()@-22
    isBuffer()@-22 isDeepStrictEqual() isNull()@-22 isNullOrUndefined()@-22 isNumber()@-22 isString()@-22
    isSymbol()@-22 isUndefined()@-22 isRegExp()@-22 isObject()@-22 isDate()@-22 isError()@-22 isFunction()@-22
    isPrimitive()@-22 log()@-22 promisify() stripVTControlCharacters() toUSVString() transferableAbortSignal()
    transferableAbortController() aborted() types{} parseArgs() TextDecoder() TextEncoder() MIMEType() MIMEParams()
    styleText()@20 parseEnv()@20 getCallSite()@22-22 getCallSites()@22 getSystemErrorMessage()@22 diff()@22
    setTraceSigInt()@22 convertProcessSignalToExitCode()@24`,
  'util/types': `isExternal() isDate() isArgumentsObject() isBigIntObject() isBooleanObject() isNumberObject()
    isStringObject() isSymbolObject() isNativeError() isRegExp() isAsyncFunction() isGeneratorFunction()
    isGeneratorObject() isPromise() isMap() isSet() isMapIterator() isSetIterator() isWeakMap() isWeakSet()
    isArrayBuffer() isDataView() isSharedArrayBuffer() isProxy() isModuleNamespaceObject() isAnyArrayBuffer()
    isBoxedPrimitive() isArrayBufferView() isTypedArray() isUint8Array() isUint8ClampedArray() isUint16Array()
    isUint32Array() isInt8Array() isInt16Array() isInt32Array() isFloat32Array() isFloat64Array() isBigInt64Array()
    isBigUint64Array() isKeyObject() isCryptoKey() isFloat16Array()@22`,
  'v8': `cachedDataVersionTag() getHeapSnapshot() getHeapStatistics() getHeapSpaceStatistics()
    getHeapCodeStatistics() setFlagsFromString() Serializer() Deserializer() DefaultSerializer() DefaultDeserializer()
    deserialize() takeCoverage() stopCoverage() serialize() writeHeapSnapshot() promiseHooks{} startupSnapshot{}
    setHeapSnapshotNearHeapLimit() GCProfiler() queryObjects()@20 getCppHeapStatistics()@22
    isStringOneByteRepresentation()@22 startCpuProfile()@24`,
  'v8.promiseHooks': `createHook() onInit() onBefore() onAfter() onSettled()`,
  'v8.startupSnapshot': `addDeserializeCallback() addSerializeCallback() setDeserializeMainFunction()
    isBuildingSnapshot()`,
  'vm': `Script() createContext() createScript() runInContext() runInNewContext() runInThisContext() isContext()
    compileFunction() measureMemory() constants{}@20`,
  'vm.constants': `USE_MAIN_CONTEXT_DEFAULT_LOADER@20 DONT_CONTEXTIFY@20`,
  'wasi': `WASI()`,
  'worker_threads': `isMainThread=true MessagePort() MessageChannel() markAsUntransferable()
    moveMessagePortToContext() receiveMessageOnPort() resourceLimits{} threadId=0 SHARE_ENV Worker() parentPort=null
    workerData=null BroadcastChannel() setEnvironmentData() getEnvironmentData() postMessageToThread()@20
    isInternalThread=false@22 markAsUncloneable()@22 isMarkedAsUntransferable()@22 threadName=""@22 locks{}@24`,
  'worker_threads.BroadcastChannel.prototype': `close() postMessage() ref() unref()`,
  'worker_threads.MessagePort.prototype': `postMessage() start() ref() unref() hasRef() close()`,
  'worker_threads.Worker.prototype': `postMessage() terminate() ref() unref() getHeapSnapshot()
    getHeapStatistics()@22 cpuUsage()@22 startCpuProfile()@22 startHeapProfile()@24`,
  'worker_threads.locks': `request()@24 query()@24`,
  'worker_threads.resourceLimits': ``,
  'zlib': `Deflate() Inflate() Gzip() Gunzip() DeflateRaw() InflateRaw() Unzip() BrotliCompress() BrotliDecompress()
    deflate() deflateSync() gzip() gzipSync() deflateRaw() deflateRawSync() unzip() unzipSync() inflate() inflateSync()
    gunzip() gunzipSync() inflateRaw() inflateRawSync() brotliCompress() brotliCompressSync() brotliDecompress()
    brotliDecompressSync() createDeflate() createInflate() createDeflateRaw() createInflateRaw() createGzip()
    createGunzip() createUnzip() createBrotliCompress() createBrotliDecompress() constants{} codes{} Z_NO_FLUSH=0
    Z_PARTIAL_FLUSH=1 Z_SYNC_FLUSH=2 Z_FULL_FLUSH=3 Z_FINISH=4 Z_BLOCK=5 Z_OK=0 Z_STREAM_END=1 Z_NEED_DICT=2 Z_ERRNO=-1
    Z_STREAM_ERROR=-2 Z_DATA_ERROR=-3 Z_MEM_ERROR=-4 Z_BUF_ERROR=-5 Z_VERSION_ERROR=-6 Z_NO_COMPRESSION=0
    Z_BEST_SPEED=1 Z_BEST_COMPRESSION=9 Z_DEFAULT_COMPRESSION=-1 Z_FILTERED=1 Z_HUFFMAN_ONLY=2 Z_RLE=3 Z_FIXED=4
    Z_DEFAULT_STRATEGY=0 ZLIB_VERNUM=4880@-20 ZLIB_VERNUM=4896@22 DEFLATE=1 INFLATE=2 GZIP=3 GUNZIP=4 DEFLATERAW=5
    INFLATERAW=6 UNZIP=7 Z_MIN_WINDOWBITS=8 Z_MAX_WINDOWBITS=15 Z_DEFAULT_WINDOWBITS=15 Z_MIN_CHUNK=64 Z_MAX_CHUNK
    Z_DEFAULT_CHUNK=16384 Z_MIN_MEMLEVEL=1 Z_MAX_MEMLEVEL=9 Z_DEFAULT_MEMLEVEL=8 Z_MIN_LEVEL=-1 Z_MAX_LEVEL=9
    Z_DEFAULT_LEVEL=-1 crc32()@20 ZstdCompress()@22 ZstdDecompress()@22 zstdCompress()@22 zstdCompressSync()@22
    zstdDecompress()@22 zstdDecompressSync()@22 createZstdCompress()@22 createZstdDecompress()@22 ZSTD_DECOMPRESS=11@22
    ZSTD_COMPRESS=10@22 ZSTD_e_continue=0@22 ZSTD_e_flush=1@22 ZSTD_e_end=2@22 ZSTD_fast=1@22 ZSTD_dfast=2@22
    ZSTD_greedy=3@22 ZSTD_lazy=4@22 ZSTD_lazy2=5@22 ZSTD_btlazy2=6@22 ZSTD_btopt=7@22 ZSTD_btultra=8@22
    ZSTD_btultra2=9@22 ZSTD_c_compressionLevel=100@22 ZSTD_c_windowLog=101@22 ZSTD_c_hashLog=102@22
    ZSTD_c_chainLog=103@22 ZSTD_c_searchLog=104@22 ZSTD_c_minMatch=105@22 ZSTD_c_targetLength=106@22
    ZSTD_c_strategy=107@22 ZSTD_c_enableLongDistanceMatching=160@22 ZSTD_c_ldmHashLog=161@22 ZSTD_c_ldmMinMatch=162@22
    ZSTD_c_ldmBucketSizeLog=163@22 ZSTD_c_ldmHashRateLog=164@22 ZSTD_c_contentSizeFlag=200@22
    ZSTD_c_checksumFlag=201@22 ZSTD_c_dictIDFlag=202@22 ZSTD_c_nbWorkers=400@22 ZSTD_c_jobSize=401@22
    ZSTD_c_overlapLog=402@22 ZSTD_d_windowLogMax=100@22 ZSTD_CLEVEL_DEFAULT=3@22 ZSTD_error_no_error=0@22
    ZSTD_error_GENERIC=1@22 ZSTD_error_prefix_unknown=10@22 ZSTD_error_version_unsupported=12@22
    ZSTD_error_frameParameter_unsupported=14@22 ZSTD_error_frameParameter_windowTooLarge=16@22
    ZSTD_error_corruption_detected=20@22 ZSTD_error_checksum_wrong=22@22 ZSTD_error_literals_headerWrong=24@22
    ZSTD_error_dictionary_corrupted=30@22 ZSTD_error_dictionary_wrong=32@22 ZSTD_error_dictionaryCreation_failed=34@22
    ZSTD_error_parameter_unsupported=40@22 ZSTD_error_parameter_combination_unsupported=41@22
    ZSTD_error_parameter_outOfBound=42@22 ZSTD_error_tableLog_tooLarge=44@22 ZSTD_error_maxSymbolValue_tooLarge=46@22
    ZSTD_error_maxSymbolValue_tooSmall=48@22 ZSTD_error_stabilityCondition_notRespected=50@22
    ZSTD_error_stage_wrong=60@22 ZSTD_error_init_missing=62@22 ZSTD_error_memory_allocation=64@22
    ZSTD_error_workSpace_tooSmall=66@22 ZSTD_error_dstSize_tooSmall=70@22 ZSTD_error_srcSize_wrong=72@22
    ZSTD_error_dstBuffer_null=74@22 ZSTD_error_noForwardProgress_destFull=80@22
    ZSTD_error_noForwardProgress_inputEmpty=82@22`,
  'zlib.constants': `Z_NO_FLUSH=0 Z_PARTIAL_FLUSH=1 Z_SYNC_FLUSH=2 Z_FULL_FLUSH=3 Z_FINISH=4 Z_BLOCK=5 Z_OK=0
    Z_STREAM_END=1 Z_NEED_DICT=2 Z_ERRNO=-1 Z_STREAM_ERROR=-2 Z_DATA_ERROR=-3 Z_MEM_ERROR=-4 Z_BUF_ERROR=-5
    Z_VERSION_ERROR=-6 Z_NO_COMPRESSION=0 Z_BEST_SPEED=1 Z_BEST_COMPRESSION=9 Z_DEFAULT_COMPRESSION=-1 Z_FILTERED=1
    Z_HUFFMAN_ONLY=2 Z_RLE=3 Z_FIXED=4 Z_DEFAULT_STRATEGY=0 ZLIB_VERNUM=4880@-20 ZLIB_VERNUM=4896@22 DEFLATE=1
    INFLATE=2 GZIP=3 GUNZIP=4 DEFLATERAW=5 INFLATERAW=6 UNZIP=7 BROTLI_DECODE=8 BROTLI_ENCODE=9 Z_MIN_WINDOWBITS=8
    Z_MAX_WINDOWBITS=15 Z_DEFAULT_WINDOWBITS=15 Z_MIN_CHUNK=64 Z_MAX_CHUNK Z_DEFAULT_CHUNK=16384 Z_MIN_MEMLEVEL=1
    Z_MAX_MEMLEVEL=9 Z_DEFAULT_MEMLEVEL=8 Z_MIN_LEVEL=-1 Z_MAX_LEVEL=9 Z_DEFAULT_LEVEL=-1 BROTLI_OPERATION_PROCESS=0
    BROTLI_OPERATION_FLUSH=1 BROTLI_OPERATION_FINISH=2 BROTLI_OPERATION_EMIT_METADATA=3 BROTLI_PARAM_MODE=0
    BROTLI_MODE_GENERIC=0 BROTLI_MODE_TEXT=1 BROTLI_MODE_FONT=2 BROTLI_DEFAULT_MODE=0 BROTLI_PARAM_QUALITY=1
    BROTLI_MIN_QUALITY=0 BROTLI_MAX_QUALITY=11 BROTLI_DEFAULT_QUALITY=11 BROTLI_PARAM_LGWIN=2 BROTLI_MIN_WINDOW_BITS=10
    BROTLI_MAX_WINDOW_BITS=24 BROTLI_LARGE_MAX_WINDOW_BITS=30 BROTLI_DEFAULT_WINDOW=22 BROTLI_PARAM_LGBLOCK=3
    BROTLI_MIN_INPUT_BLOCK_BITS=16 BROTLI_MAX_INPUT_BLOCK_BITS=24 BROTLI_PARAM_DISABLE_LITERAL_CONTEXT_MODELING=4
    BROTLI_PARAM_SIZE_HINT=5 BROTLI_PARAM_LARGE_WINDOW=6 BROTLI_PARAM_NPOSTFIX=7 BROTLI_PARAM_NDIRECT=8
    BROTLI_DECODER_RESULT_ERROR=0 BROTLI_DECODER_RESULT_SUCCESS=1 BROTLI_DECODER_RESULT_NEEDS_MORE_INPUT=2
    BROTLI_DECODER_RESULT_NEEDS_MORE_OUTPUT=3 BROTLI_DECODER_PARAM_DISABLE_RING_BUFFER_REALLOCATION=0
    BROTLI_DECODER_PARAM_LARGE_WINDOW=1 BROTLI_DECODER_NO_ERROR=0 BROTLI_DECODER_SUCCESS=1
    BROTLI_DECODER_NEEDS_MORE_INPUT=2 BROTLI_DECODER_NEEDS_MORE_OUTPUT=3
    BROTLI_DECODER_ERROR_FORMAT_EXUBERANT_NIBBLE=-1 BROTLI_DECODER_ERROR_FORMAT_RESERVED=-2
    BROTLI_DECODER_ERROR_FORMAT_EXUBERANT_META_NIBBLE=-3 BROTLI_DECODER_ERROR_FORMAT_SIMPLE_HUFFMAN_ALPHABET=-4
    BROTLI_DECODER_ERROR_FORMAT_SIMPLE_HUFFMAN_SAME=-5 BROTLI_DECODER_ERROR_FORMAT_CL_SPACE=-6
    BROTLI_DECODER_ERROR_FORMAT_HUFFMAN_SPACE=-7 BROTLI_DECODER_ERROR_FORMAT_CONTEXT_MAP_REPEAT=-8
    BROTLI_DECODER_ERROR_FORMAT_BLOCK_LENGTH_1=-9 BROTLI_DECODER_ERROR_FORMAT_BLOCK_LENGTH_2=-10
    BROTLI_DECODER_ERROR_FORMAT_TRANSFORM=-11 BROTLI_DECODER_ERROR_FORMAT_DICTIONARY=-12
    BROTLI_DECODER_ERROR_FORMAT_WINDOW_BITS=-13 BROTLI_DECODER_ERROR_FORMAT_PADDING_1=-14
    BROTLI_DECODER_ERROR_FORMAT_PADDING_2=-15 BROTLI_DECODER_ERROR_FORMAT_DISTANCE=-16
    BROTLI_DECODER_ERROR_DICTIONARY_NOT_SET=-19 BROTLI_DECODER_ERROR_INVALID_ARGUMENTS=-20
    BROTLI_DECODER_ERROR_ALLOC_CONTEXT_MODES=-21 BROTLI_DECODER_ERROR_ALLOC_TREE_GROUPS=-22
    BROTLI_DECODER_ERROR_ALLOC_CONTEXT_MAP=-25 BROTLI_DECODER_ERROR_ALLOC_RING_BUFFER_1=-26
    BROTLI_DECODER_ERROR_ALLOC_RING_BUFFER_2=-27 BROTLI_DECODER_ERROR_ALLOC_BLOCK_TYPE_TREES=-30
    BROTLI_DECODER_ERROR_UNREACHABLE=-31 ZSTD_DECOMPRESS=11@22 ZSTD_COMPRESS=10@22 ZSTD_e_continue=0@22
    ZSTD_e_flush=1@22 ZSTD_e_end=2@22 ZSTD_fast=1@22 ZSTD_dfast=2@22 ZSTD_greedy=3@22 ZSTD_lazy=4@22 ZSTD_lazy2=5@22
    ZSTD_btlazy2=6@22 ZSTD_btopt=7@22 ZSTD_btultra=8@22 ZSTD_btultra2=9@22 ZSTD_c_compressionLevel=100@22
    ZSTD_c_windowLog=101@22 ZSTD_c_hashLog=102@22 ZSTD_c_chainLog=103@22 ZSTD_c_searchLog=104@22 ZSTD_c_minMatch=105@22
    ZSTD_c_targetLength=106@22 ZSTD_c_strategy=107@22 ZSTD_c_enableLongDistanceMatching=160@22 ZSTD_c_ldmHashLog=161@22
    ZSTD_c_ldmMinMatch=162@22 ZSTD_c_ldmBucketSizeLog=163@22 ZSTD_c_ldmHashRateLog=164@22 ZSTD_c_contentSizeFlag=200@22
    ZSTD_c_checksumFlag=201@22 ZSTD_c_dictIDFlag=202@22 ZSTD_c_nbWorkers=400@22 ZSTD_c_jobSize=401@22
    ZSTD_c_overlapLog=402@22 ZSTD_d_windowLogMax=100@22 ZSTD_CLEVEL_DEFAULT=3@22 ZSTD_error_no_error=0@22
    ZSTD_error_GENERIC=1@22 ZSTD_error_prefix_unknown=10@22 ZSTD_error_version_unsupported=12@22
    ZSTD_error_frameParameter_unsupported=14@22 ZSTD_error_frameParameter_windowTooLarge=16@22
    ZSTD_error_corruption_detected=20@22 ZSTD_error_checksum_wrong=22@22 ZSTD_error_literals_headerWrong=24@22
    ZSTD_error_dictionary_corrupted=30@22 ZSTD_error_dictionary_wrong=32@22 ZSTD_error_dictionaryCreation_failed=34@22
    ZSTD_error_parameter_unsupported=40@22 ZSTD_error_parameter_combination_unsupported=41@22
    ZSTD_error_parameter_outOfBound=42@22 ZSTD_error_tableLog_tooLarge=44@22 ZSTD_error_maxSymbolValue_tooLarge=46@22
    ZSTD_error_maxSymbolValue_tooSmall=48@22 ZSTD_error_stabilityCondition_notRespected=50@22
    ZSTD_error_stage_wrong=60@22 ZSTD_error_init_missing=62@22 ZSTD_error_memory_allocation=64@22
    ZSTD_error_workSpace_tooSmall=66@22 ZSTD_error_dstSize_tooSmall=70@22 ZSTD_error_srcSize_wrong=72@22
    ZSTD_error_dstBuffer_null=74@22 ZSTD_error_noForwardProgress_destFull=80@22
    ZSTD_error_noForwardProgress_inputEmpty=82@22`,
};
