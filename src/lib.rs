//! Runs Applesoft and ZX81 listings as the real machines did.
