//! Checks the committed files.
