//! The settings of the network, of workers and of their messages. Each host gives the values that are its own.

use crate::Time;
use crate::profile::{ASSUMED, Count, Positive, settings};

settings! {
    Rule connections: Count<0> = "connections" "count" "requests in flight to one origin at once; 0 is no limit";
    Rule http_cache: bool = "http_cache" "" "the host has a cache that locks a URL while a GET of it is unanswered"
        ("false", "it has none");
    Rule cache_lock: bool = "cache_lock" "" "requests wait for that lock; if not, a finding says when they would have"
        ("false", "scenarios use one URL to stand for many");
    Rule cache_lock_timeout: Time = "cache_lock_timeout_ms" "ms" "how long they wait for it at most"
        ("20000", "net/http/http_cache_transaction.cc");
    Rule bandwidth: Positive = "bandwidth_mbps" "Mbit/s" "shared evenly by the bodies in transit"
        ("100", ASSUMED);
    Rule packet: Count<0> = "packet_bytes" "bytes" "a body up to this size comes with its headers"
        ("1400", "Ethernet's 1,500 bytes, less headers");
    Overhead fetch_call: Time = "fetch_call_ms" "ms" "calling fetch";
    Overhead fetch_first: Time = "fetch_first_ms" "ms" "what the first call costs more";
    Overhead request: Time = "request_ms" "ms" "the network thread's time per request, one at a time";
    Overhead connect: Time = "connect_ms" "ms" "its time per new connection";
    Overhead response_hop: Time = "response_hop_ms" "ms" "a response's way to the loop";
    Overhead response: Time = "response_ms" "ms" "the loop's time to parse a response";
    Overhead body: Time = "body_ms" "ms" "the loop's time to read a body";

    Rule socket_buffer: Count<1> = "socket_buffer_kb" "KiB" "what can be written to a socket whose other end does not read"
        ("3840", "measured on Linux loopback");
    Rule first_port: Count<1> = "first_free_port" "port" "where the ports that the system hands out begin"
        ("32768", "Linux, ip_local_port_range");
    Rule load_idle: Time = "load_idle_ms" "ms" "how long the client of sim.load keeps an unused connection"
        ("4000", "undici's keepAliveTimeout");

    Overhead worker_call: Time = "worker_call_ms" "ms" "creating a worker, on the parent's thread";
    Overhead worker_start: Time = "worker_start_ms" "ms" "until the worker's script starts";
    Overhead worker_stop: Time = "worker_stop_ms" "ms" "from a worker's last callback to its exit event";
    Rule send_mb: Time = "send_mb_ms" "ms" "copying 1 MB into a message";
    Rule receive_mb: Time = "receive_mb_ms" "ms" "copying 1 MB out of a message";
    Rule send_values: Time = "send_1000_values_ms" "ms" "writing 1,000 properties or elements into a message";
    Rule receive_values: Time = "receive_1000_values_ms" "ms" "reading as many out of one";
}
