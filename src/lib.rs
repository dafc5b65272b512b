//! Runs Applesoft and ZX81 listings as the real machines did.

mod applesoft;
mod common;
mod load;
mod zx81;

pub use common::dialect::Dialect;
pub use common::error::Error;
pub use common::keyboard::Key;
pub use common::screen::{Cell, Screen, Style};
pub use load::Listing;
