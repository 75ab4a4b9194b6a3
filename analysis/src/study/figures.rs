//! Saving a study's charts.

use loopsim_core::Failure;

use crate::charts::Chart;
use crate::folder::Folder;
use crate::study::output::Output;
use crate::study::page::Block;

/// Saves `chart`, as the user wants it, under a name made of `subject`. Gives the same for a page.
pub(crate) fn save_chart(
    folder: &Folder,
    output: &Output,
    prefix: &str,
    subject: &str,
    chart: Chart,
) -> Result<Block, Failure> {
    let safe = |letter: char| if letter.is_alphanumeric() || "._".contains(letter) { letter } else { '-' };
    let stem: String = subject.chars().map(safe).collect();
    let chart = chart.styled(&output.figure);
    let (extension, bytes) =
        if output.png { ("png", chart.png()) } else { ("svg", chart.svg().into_bytes()) };
    folder.write(&format!("{prefix}{}.{extension}", &stem[..stem.floor_char_boundary(200)]), bytes)?;
    Ok(Block::Html(chart.html()))
}
