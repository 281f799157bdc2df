//! The explorer, driven as a user would drive it.

#![cfg(unix)]

mod designing;
mod endings;
mod games;
mod lessons;
mod looks;
mod memory;
mod picture;
mod pty;
mod sessions;
mod svg;
