//! Gives each frame's rendering to the pieces that changed the page, and each input the frame that showed it.

use loopsim_replay::page::{Action, Input};

use super::pieces::{Piece, Role, Task};
use crate::recording::figures::median;

/// A frame that no change explains is put down to a script that ended at most this long before it.
const RECENT_MS: f64 = 20.0;
/// A frame that is wanted comes before the thread has been idle for this long.
const PROMPT_MS: f64 = 35.0;
/// Older Chrome rounds an input's duration to 8 ms, which may put its end before that of its frame.
const ROUNDING_MS: f64 = 4.0;

/// When a frame was first asked for, when it began and ended.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub asked: f64,
    pub began: f64,
    pub ended: f64,
}

pub(super) struct Rendering {
    pub frames: Vec<Frame>,
    /// The piece for a frame that has no rendering of its own.
    pub plain: Option<usize>,
}

pub(super) fn share(tasks: &[Task], pieces: &mut Vec<Piece>, inputs: &mut [Input]) -> Rendering {
    let renders: Vec<_> = (0..pieces.len()).filter(|index| pieces[*index].role == Role::Render).collect();
    let (mut frames, mut animated, mut first) = (Vec::new(), Vec::new(), 0);
    for &render in &renders {
        let (since, began) =
            (std::mem::replace(&mut first, render + 1)..render, tasks[pieces[render].spans[0].task].event.at);
        let mut drawn = None;
        for index in since.clone() {
            if let Role::Input(input) = pieces[index].role
                && inputs[input].recorded.shown
                    > (pieces[render].end() - ROUNDING_MS).max(inputs[input].recorded.ended + 0.01)
            {
                let input = &mut inputs[input];
                (input.was_drawn, input.drawing) =
                    (true, (input.recorded.shown - pieces[render].end()).max(0.0));
                drawn = drawn.or(Some(index));
            }
        }
        let (callbacks, mut others): (Vec<_>, Vec<_>) =
            since.partition(|index| pieces[*index].role == Role::Callback);
        // The browser let earlier changes wait, as it does before a page's first paint.
        let is_prompt = |index: &usize| pieces[render].idle - pieces[*index].idle < PROMPT_MS;
        others.retain(is_prompt);
        let mut causes: Vec<_> =
            others.iter().copied().filter(|index| pieces[*index].changes().next().is_some()).collect();
        if causes.is_empty() {
            let is_recent =
                |index: &usize| pieces[*index].runs_script() && began - pieces[*index].end() < RECENT_MS;
            animated.extend(callbacks.first().map(|_| render));
            causes.extend(callbacks.last().copied().or(drawn).or(others.iter().copied().rfind(is_recent)));
        }
        let all_ms: f64 = causes.iter().map(|index| pieces[*index].ms()).sum();
        let requests =
            callbacks.iter().filter_map(|index| pieces[*index].cause).filter(|cause| is_prompt(&cause.piece));
        let mut asked = requests.map(|cause| cause.at).fold(began, f64::min);
        for &index in &causes {
            let piece = &mut pieces[index];
            let share = if all_ms > 0.0 { piece.ms() / all_ms } else { 1.0 };
            let (from, last) = (piece.changes().next(), piece.changes().next_back().unwrap_or(piece.end()));
            // The frame is asked for at the first change, and so is older than what arrives meanwhile.
            piece.marks.extend([
                (from.unwrap_or(last), Action::Change),
                (last, Action::Render { step: render as u32, share }),
            ]);
            asked = asked.min(from.unwrap_or(last));
        }
        if causes.is_empty() {
            // Scrolling, a hover, a CSS animation or an image.
            pieces.push(Piece::marking(began, Action::Render { step: render as u32, share: 1.0 }));
        }
        frames.push(Frame { asked, began, ended: pieces[render].end() });
    }
    let drawing = median(inputs.iter().filter(|input| input.was_drawn).map(|input| input.drawing));
    inputs.iter_mut().filter(|input| !input.was_drawn).for_each(|input| input.drawing = drawing);
    if renders.is_empty() {
        inputs.iter_mut().for_each(|input| input.drawing = input.recorded.shown - input.recorded.ended);
    }
    let by_cost = |a: &usize, b: &usize| pieces[*a].ms().total_cmp(&pieces[*b].ms());
    animated.sort_by(by_cost);
    Rendering {
        frames,
        plain: animated.get(animated.len() / 4).copied().or(renders.into_iter().min_by(by_cost)),
    }
}
