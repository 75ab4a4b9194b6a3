//! Node's own settings, and each version's values.

use crate::profile::{ASSUMED, BuiltIn, Count, MEASURED, Table, Values, look_up, settings};
use crate::{Time, actors, kernel};

settings! {
    Rule timers_last: bool = "timers_after_poll" "" "timers end a turn instead of starting it"
        ("true", "libuv 1.45, core.c");
    Rule timers_repeat: bool = "timers_phase_repeats" "" "the timers phase repeats while its timer is due again"
        ("false", "libuv 1.48, timer.c");
    Rule module_in_poll: bool = "module_starts_in_poll" "" "an ES module runs inside the poll phase"
        ("false", "recorded");
    Rule module_throw_hops: Count<1> = "module_throw_hops" "count" "microtasks from a main module's throw to its report"
        ("4", "recorded");
    Rule requires_modules: bool = "requires_modules" "" "require loads an ES module"
        ("true", "Node's documentation, from 20.19");
    Rule imports_through_pool: bool = "imports_through_pool" "" "a first import() reads its ES modules through the pool"
        ("false", "recorded");
    Rule first_import_hops: Count<2> = "first_import_hops" "count" "microtasks from a first import() until its module runs"
        ("4", "recorded");
    Rule import_hops: Count<4> = "import_hops" "count" "microtasks from an import() of a loaded module to its result"
        ("7", "recorded");
    Rule min_delay: Count<1> = "min_delay_ms" "ms" "the least delay of a timer"
        ("1", "lib/internal/timers.js");
    Rule warns_of_bad_delay: bool = "warns_of_bad_delay" "" "the first delay that is negative or no number gives a warning"
        ("true", "recorded");
    Rule checks_promised_delay: bool = "checks_promised_delay" "" "timers/promises rejects a delay that is no number"
        ("true", "recorded");
    Rule port_batch: Count<1> = "port_batch" "count" "messages that one visit to a port may deliver, at least"
        ("1000", "src/node_messaging.cc");
    Rule pending_repeats: Count<0> = "pending_repeats" "count" "how often the pending phase may repeat after poll"
        ("8", "libuv, core.c");
    Rule accepts_all: bool = "accepts_all_waiting" "" "a server accepts all waiting connections in one turn, and not just one"
        ("false", "libuv 1.45, stream.c");
    Rule hangup_ends_at_once: bool = "hangup_ends_at_once" "" "a socket that is shut both ways gives its end in the turn of its last bytes"
        ("false", "recorded with libuv 1.52");
    Rule socket_read: Count<1> = "socket_read_kb" "KiB" "what one read takes from a socket"
        ("64", "libuv, stream.c");
    Rule socket_reads: Count<1> = "socket_reads" "count" "reads of one socket in a turn, at most"
        ("32", "libuv, stream.c");
    Rule agent_keeps_alive: bool = "agent_keeps_alive" "" "http's global agent keeps connections, and a server's close drops idle ones"
        ("true", "Node 19, doc/api/http.md");
    Rule keep_alive_grace: Time = "keep_alive_grace_ms" "ms" "how much longer than it says a server keeps an idle connection"
        ("1000", "keepAliveTimeoutBuffer in doc/api/http.md");
    Rule fetch_idle: Time = "fetch_idle_ms" "ms" "how long fetch keeps an unused connection to one of the scenario's servers"
        ("4000", "undici's keepAliveTimeout");
    Overhead socket_open: Time = "socket_open_ms" "ms" "making, accepting or listening for a connection"
        ("0.06", MEASURED);
    Overhead socket_call: Time = "socket_call_ms" "ms" "one read, write, shutdown or close of a socket"
        ("0.012", MEASURED);
    Overhead socket_mb: Time = "socket_mb_ms" "ms" "reading or writing 1 MB through a socket"
        ("0.33", MEASURED);
    Overhead http_serve: Time = "http_serve_ms" "ms" "http's own time to serve a request"
        ("0.07", MEASURED);
    Overhead http_request: Time = "http_request_ms" "ms" "its time to make one and parse the answer"
        ("0.12", MEASURED);
    Overhead first_socket: Time = "first_socket_ms" "ms" "what a loop's first socket costs more"
        ("4", MEASURED);
    Overhead first_http_serve: Time = "first_http_serve_ms" "ms" "what the first request that it serves costs more"
        ("7", MEASURED);
    Overhead first_http_request: Time = "first_http_request_ms" "ms" "what the first that it makes costs more"
        ("5", MEASURED);
    Overhead clock_phase: f64 = "clock_phase_ratio" "share" "the script starts uniformly within this much of a millisecond"
        ("1", "the loop's clock is cut to milliseconds");
    Overhead loop_start: Time = "loop_start_ms" "ms" "from the end of the main module to the first turn"
        ("0.29", MEASURED);
    Overhead first_timer: Time = "first_timer_ms" "ms" "setting a loop's first timer, from when it has read the clock"
        ("0.08", "measured on two Linux cores, by how often the next timer starts a millisecond later");
    Overhead turn_cold: Time = "timers_cold_ms" "ms" "entering the timers phase after a long task"
        ("0.05", MEASURED);
    Overhead first_print: Time = "first_print_ms" "ms" "JavaScript's first console.log, which sets up standard output"
        ("3", MEASURED);
    Overhead worker_print: Time = "worker_print_ms" "ms" "a worker's console.log, when it sends its text to the parent"
        ("0.4", MEASURED);
    Rule worker_print_race: Time = "worker_print_race_ms" "ms" "a worker's print and message sent this close together may arrive in either order"
        ("10", ASSUMED);
    Overhead first_channel: Time = "first_channel_ms" "ms" "a loop's first MessageChannel, which loads a module"
        ("7", MEASURED);
    Overhead pool_call_cold: Time = "pool_call_cold_ms" "ms" "the loop's time to hand a job to a pool that has long rested"
        ("0.1", MEASURED);
    Rule file_call: Time = "file_call_ms" "ms" "one open, stat, read or close, on a cached file"
        ("0.004", MEASURED);
    Rule file_mb: Time = "file_mb_ms" "ms" "reading or writing 1 MB"
        ("0.7", MEASURED);
    Rule read_chunk: Count<1> = "read_chunk_kb" "KiB" "what readFile reads per trip"
        ("512", "lib/internal/fs/utils.js");
    Rule stream_chunk: Count<1> = "read_stream_chunk_kb" "KiB" "what a read stream reads per trip, unless the script says"
        ("64", "lib/internal/fs/streams.js");
    Rule stream_version: Count<1> = "stream_version" "count" "the major version of Node whose order of ticks streams follow"
        ("24", "recorded");
    Rule stream_mark: Count<0> = "stream_high_water_kb" "KiB" "what a stream of bytes buffers before it pushes back, unless the script says"
        ("64", "stream.getDefaultHighWaterMark");
    Rule object_mark: Count<0> = "stream_high_water_objects" "count" "the same for a stream of objects"
        ("16", "stream.getDefaultHighWaterMark");
    Rule file_stand_ins: bool = "file_stand_ins" "" "a file that does not exist reads as a stand-in, unless a package asks"
        ("true", ASSUMED);
    Rule file_size: Count<0> = "default_file_bytes" "bytes" "the size of a file that the scenario has not described"
        ("1024", ASSUMED);
    Rule lookup: Time = "lookup_ms" "ms" "one name lookup"
        ("5", ASSUMED);
    Rule pbkdf2: Time = "pbkdf2_1000_rounds_ms" "ms" "1,000 rounds of PBKDF2 with SHA-1 or SHA-256"
        ("0.32", MEASURED);
    Rule pbkdf2_wide: Time = "pbkdf2_sha512_1000_rounds_ms" "ms" "the same with SHA-384 or SHA-512"
        ("0.72", MEASURED);
    Rule real_pbkdf2_rounds: Count<0> = "real_pbkdf2_rounds" "count" "rounds of PBKDF2 that a run really computes; later keys are stand-ins"
        ("2000000", "about a second of the simulator's own time");
    Rule md5_mb: Time = "md5_mb_ms" "ms" "hashing 1 MB with MD5"
        ("1.55", MEASURED);
    Rule sha1_mb: Time = "sha1_mb_ms" "ms" "the same with SHA-1"
        ("0.8", MEASURED);
    Rule sha256_mb: Time = "sha256_mb_ms" "ms" "the same with SHA-224 or SHA-256"
        ("1.2", MEASURED);
    Rule sha512_mb: Time = "sha512_mb_ms" "ms" "the same with SHA-384 or SHA-512"
        ("2.7", MEASURED);
    Rule random_mb: Time = "random_mb_ms" "ms" "making 1 MB of random bytes"
        ("0.87", MEASURED);
    Rule scrypt: Time = "scrypt_ms" "ms" "scrypt at its default cost"
        ("49", MEASURED);
    Rule scrypt_cost: Count<1> = "scrypt_default_cost" "count" "that cost, as N × r × p"
        ("131072", "lib/internal/crypto/scrypt.js");
    Rule zlib_chunk: Count<1> = "zlib_chunk_kb" "KiB" "the output that zlib hands back per trip"
        ("16", "lib/zlib.js");
    Rule deflate_mb: Time = "deflate_mb_ms" "ms" "compressing 1 MB of text"
        ("39", MEASURED);
    Rule deflate_ratio: f64 = "deflate_ratio" "share" "the size of compressed text, which decides the number of trips"
        ("0.25", ASSUMED);
    Rule inflate_mb: Time = "inflate_mb_ms" "ms" "decompressing to 1 MB of text"
        ("6.5", MEASURED);
}

/// Node's values of the settings that all hosts have.
const NODE24: Values = &[
    ("microtasks", "scoped", "lib/internal/process/task_queues.js: Node itself drains after each callback"),
    ("task_ms", "0.004", MEASURED),
    ("task_cold_ms", "0.03", MEASURED),
    ("call_cold_ms", "0.08", MEASURED),
    ("wake_ms", "0.085", MEASURED),
    ("wake_cold_ms", "0.18", MEASURED),
    ("cold_after_ms", "9", MEASURED),
    ("connections", "0", "undici's Agent"),
    ("fetch_call_ms", "0.75", MEASURED),
    ("fetch_first_ms", "18", MEASURED),
    ("request_ms", "0.3", MEASURED),
    ("connect_ms", "0.4", MEASURED),
    ("response_hop_ms", "0.7", MEASURED),
    ("response_ms", "0.6", MEASURED),
    ("body_ms", "0.28", MEASURED),
    ("worker_call_ms", "0.9", MEASURED),
    ("worker_start_ms", "42", MEASURED),
    ("worker_stop_ms", "1.5", MEASURED),
    ("send_mb_ms", "0.12", MEASURED),
    ("receive_mb_ms", "0.55", MEASURED),
    ("send_1000_values_ms", "0.085", MEASURED),
    ("receive_1000_values_ms", "0.095", MEASURED),
];

/// How Node 22 differs from 24.
const NODE22: Values = &[
    ("warns_of_bad_delay", "false", "recorded"),
    ("stream_version", "22", "recorded"),
    ("first_import_hops", "7", "recorded"),
    ("import_hops", "8", "recorded"),
];

/// How Node 20 differs from 22.
const NODE20: Values = &[
    ("timers_phase_repeats", "true", "libuv before 1.48, timer.c"),
    ("module_starts_in_poll", "true", "recorded"),
    ("hangup_ends_at_once", "true", "recorded with libuv 1.46"),
    ("module_throw_hops", "3", "recorded"),
    ("stream_version", "20", "recorded"),
    ("stream_high_water_kb", "16", "stream.getDefaultHighWaterMark"),
    ("imports_through_pool", "true", "recorded"),
    ("first_import_hops", "10", "recorded"),
    ("import_hops", "7", "recorded"),
    ("loop_start_ms", "0.18", MEASURED),
    ("first_channel_ms", "2.4", MEASURED),
];

/// How Node 18 differs from 20.
const NODE18: Values = &[
    ("timers_after_poll", "false", "libuv before 1.45, core.c"),
    ("accepts_all_waiting", "true", "libuv before 1.45, stream.c"),
    ("agent_keeps_alive", "false", "before Node 19, doc/api/http.md"),
    ("module_throw_hops", "6", "recorded"),
    ("stream_version", "18", "recorded"),
    ("requires_modules", "false", "Node's documentation"),
    ("import_hops", "8", "recorded"),
    ("checks_promised_delay", "false", "recorded"),
    ("first_channel_ms", "1.3", MEASURED),
];

const TABLES: &[Table] =
    &[kernel::Settings::TABLE, actors::Settings::TABLE, Settings::TABLE, actors::PoolSettings::TABLE];

pub const VERSIONS: [BuiltIn; 4] = [
    BuiltIn {
        name: "node24",
        about: "Node 24 on libuv 1.52; also called `node`",
        tables: TABLES,
        value: |spec| look_up(spec, &[NODE24]),
    },
    BuiltIn {
        name: "node22",
        about: "Node 22 on libuv 1.52",
        tables: TABLES,
        value: |spec| look_up(spec, &[NODE22, NODE24]),
    },
    BuiltIn {
        name: "node20",
        about: "Node 20 on libuv 1.46",
        tables: TABLES,
        value: |spec| look_up(spec, &[NODE20, NODE22, NODE24]),
    },
    BuiltIn {
        name: "node18",
        about: "Node 18 on libuv 1.44, where timers start a turn",
        tables: TABLES,
        value: |spec| look_up(spec, &[NODE18, NODE20, NODE22, NODE24]),
    },
];
