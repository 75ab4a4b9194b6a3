//! The table that tutorials draw by hand: the stack and the queues after each start, enqueue and print.

mod board;
mod player;
mod reasons;
mod table;
mod tape;
mod window;

use loopsim_core::{Config, Outcome};

use crate::explain::watch::watch;
use crate::scenario::Scenario;
use player::Player;
use reasons::Reasons;
pub use table::{Queue, Step, Steps};
use tape::Tape;
pub use window::Window;

/// Runs `scenario` until the end of `window`. Also gives the run's outcome, as far as it had to go.
///
/// It sets the interrupt of `config` if it has to end the run within a task.
pub fn tabulate(scenario: &Scenario, config: &Config, window: Window) -> (Steps, Outcome) {
    let mut config = config.clone();
    let tape = Tape::new(window, config.interrupt.get_or_insert_default().clone());
    let (mut tape, outcome) = watch(scenario, &config, tape);
    let (moves, end) = (tape.take_moves(), tape.closed.map_or(outcome.time, |(_, time)| time));
    let player =
        Player::new(tape.board, tape.names, Reasons::new(scenario, &config), scenario.listing().0, window);
    (player.play_all(moves, end), outcome)
}
