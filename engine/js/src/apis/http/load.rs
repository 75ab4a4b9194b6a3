//! What the client of `sim.load` knows of HTTP: where an answer ends, and whether it is a failure.

use loopsim_core::{Answer, AnswerReader, LoadRoute};

use super::head::Rules;
use super::reader::{Part, Reader};
use crate::apis::call::{self, Call, site_from};

struct Judge {
    reader: Reader,
    asked_for_head: bool,
    /// Once the final head has come.
    answer: Option<Answer>,
}

impl AnswerReader for Judge {
    fn read(&mut self, bytes: &[u8]) -> Option<Answer> {
        const BROKEN: Option<Answer> = Some(Answer { failed: true, keeps_alive: false });
        if bytes.is_empty() {
            return if let Ok(Some(_)) = self.reader.finish() {
                self.answer.take().or(BROKEN)
            } else {
                BROKEN
            };
        }
        self.reader.feed(bytes);
        loop {
            match self.reader.next_part() {
                Err(_) => return BROKEN,
                Ok(None) => return None,
                Ok(Some(Part::Head { head, keeps_alive, upgrades })) if upgrades || head.status >= 200 => {
                    if self.asked_for_head {
                        self.reader.skip_body(keeps_alive);
                    }
                    self.answer =
                        Some(Answer { failed: head.status >= 500, keeps_alive: keeps_alive && !upgrades });
                }
                Ok(Some(Part::End(_))) if self.answer.is_some() => return self.answer.take(),
                Ok(Some(_)) => {}
            }
        }
    }
}

/// Takes a port or a path, a rate, the routes and a site. A route is its label, its share and the bytes of its request.
pub fn send(call: &Call) -> call::Answer {
    let (place, mut routes) = (site_from(&call.get(3)), Vec::new());
    for route in call.get(2).items()? {
        let [label, share, request] = &route.items()?[..] else { continue };
        let (label, request) = (label.to_text()?, request.bytes()?);
        let asked_for_head = request.starts_with(b"HEAD ");
        let rules = Rules { reads_requests: false, most_bytes: usize::MAX, is_lenient: true };
        routes.push(LoadRoute {
            label: call.event_loop.site_named(&label, place)?,
            share: share.to_number()?,
            request,
            new_reader: Box::new(move || {
                Box::new(Judge { reader: Reader::new(rules), asked_for_head, answer: None })
            }),
        });
    }
    let server = call.get(0).as_number().map(|port| port as u16).ok_or(call.text(0)?);
    call.done(call.event_loop.send_load(server, call.number(1)?, routes)?)
}
