//! What a random program is made of.

/// One kind of statement. In its text `@` is its number, `#` that of an earlier one, and `BODY` its callback's body.
pub struct Form {
    pub weight: u32,
    pub text: &'static str,
    /// Whether its callback must then work for a while, so that what it started is certain to be due.
    pub settles: bool,
}

pub const fn form(weight: u32, text: &'static str) -> Form {
    Form { weight, text, settles: false }
}

pub const fn settled(weight: u32, text: &'static str) -> Form {
    Form { weight, text, settles: true }
}
