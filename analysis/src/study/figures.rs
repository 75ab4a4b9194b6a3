//! Saving a study's charts and page.

use loopsim_core::Failure;
use minijinja::{Value, context};

use crate::charts::Chart;
use crate::folder::Folder;

/// Saves `chart` under a name made of `subject`, and gives its `title` and `svg` for a page.
pub(crate) fn save_chart(
    folder: &Folder,
    png: bool,
    prefix: &str,
    subject: &str,
    chart: &Chart,
) -> Result<Value, Failure> {
    let safe = |letter: char| if letter.is_alphanumeric() || "._".contains(letter) { letter } else { '-' };
    let stem: String = subject.chars().map(safe).collect();
    let svg = chart.svg();
    let (extension, bytes) = if png { ("png", chart.png()) } else { ("svg", svg.clone().into_bytes()) };
    folder.write(&format!("{prefix}{}.{extension}", &stem[..stem.floor_char_boundary(200)]), bytes)?;
    Ok(context! { title => chart.title(), svg })
}

/// Fills in `template`, escaping what it does not mark as safe, and saves it as `name`.
pub(crate) fn save_page(folder: &Folder, name: &str, template: &str, page: Value) -> Result<(), Failure> {
    let html = minijinja::Environment::new().render_named_str(name, template, page);
    folder.write(name, html.map_err(|cause| Failure::input(format!("cannot make {name}: {cause}")))?)
}
