//! The project itself: its layers, its downloads, its exercise and its test tools.

#[cfg(target_os = "linux")]
mod downloads;
mod exercise;
mod layers;
mod repair_checker;
