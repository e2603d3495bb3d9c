//! Behaviour that is specific to Windows. `.ci/windows` runs these tests under Wine.

#[cfg(windows)]
mod windows_console;
#[cfg(windows)]
mod windows_files;
#[cfg(target_os = "linux")]
mod windows_keyboard;
