//! Tells a queue that the script keeps itself, such as a connection pool or p-limit, from a result that
//! requests share. In both, other code wakes the request. Only a queue serves its callers one after another.

use loopsim_core::{RequestId, SiteId};

use super::log::{Log, Origin, Slice, SliceId};

/// When a request got its turn.
pub(super) struct Turn {
    /// The place in the chain of the slice that gave it.
    pub(super) given_by: usize,
    /// Whether the rest of the chain is the request's own job, which the queue started for it.
    pub(super) leads_to_own_job: bool,
}

/// `chain` is the slices that led to the request being woken, and `afterwards` the rest of its path. Both go from
/// the last to the first, and the chain is not empty.
pub(super) fn turn(log: &Log, request: RequestId, chain: &[SliceId], afterwards: &[SliceId]) -> Option<Turn> {
    let waker = &log.slices[chain[0]];
    let resumed = resumed_at(log, request, afterwards);
    let resumes_alike = |other: SliceId| Some(log.slices[other].site) == resumed;
    let is_shared = log
        .same_task(chain[0])
        .any(|other| other > chain[0] && log.slices[other].request == waker.request && resumes_alike(other));

    // An earlier task of the chain answered another caller, while this one went on waiting.
    let answers_another = |&place: &usize| {
        log.slices[chain[place]].task != log.slices[chain[place - 1]].task
            && log.same_task(chain[place]).any(|other| {
                let caller = log.slices[other].request;
                caller.is_some_and(|caller| caller != request)
                    && (caller != waker.request || resumes_alike(other))
            })
    };
    if let Some(place) = (1..chain.len()).find(answers_another) {
        // A job that the one before it starts inherits that one's request.
        let leads_to_own_job = first_task(log, &chain[place..]).all(|slice| slice.request == waker.request);
        return Some(Turn {
            given_by: if leads_to_own_job || is_shared { place } else { 0 },
            leads_to_own_job,
        });
    }

    // With one caller ahead, the sign is that the request later runs the very code that released it.
    let release = first_task(log, chain).map(|slice| slice.site).find(|site| *site != SiteId::UNKNOWN);
    let release = release.unwrap_or(log.site(waker));
    let releases_too = afterwards.iter().map(|&slice| &log.slices[slice]).any(|slice| {
        let has_own_code = slice.site != SiteId::UNKNOWN || matches!(slice.origin, Origin::Task(_));
        slice.request == Some(request) && has_own_code && log.site(slice) == release
    });
    let holder_is_open = waker.request.is_some_and(|holder| log.is_open(holder, waker.start));
    (releases_too && holder_is_open && !is_shared).then_some(Turn { given_by: 0, leads_to_own_job: false })
}

/// The slices that `chain` begins with, as long as they are of one task.
fn first_task<'a>(log: &'a Log, chain: &[SliceId]) -> impl Iterator<Item = &'a Slice> {
    let task = log.slices[chain[0]].task;
    chain.iter().map(|&slice| &log.slices[slice]).take_while(move |slice| slice.task == task)
}

/// The first code that the request ran when it had been woken.
pub(super) fn resumed_at(log: &Log, request: RequestId, afterwards: &[SliceId]) -> Option<SiteId> {
    let slices = afterwards.iter().rev().map(|&slice| &log.slices[slice]);
    let own = slices.take_while(|slice| slice.request == Some(request));
    own.map(|slice| slice.site).find(|site| *site != SiteId::UNKNOWN)
}
