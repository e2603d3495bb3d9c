//! A test harness that runs the window without a screen, on a workbook in a temporary folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use eframe::egui::accesskit::Role;
use eframe::egui::{self, Color32, Key, Rect, Shape};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node};
use number_guess::{Error, Game, Rules, Workbook};
use tempfile::TempDir;

use crate::session::{Help, Session};
use crate::window::app::App;
use crate::window::worker::{Summary, Worker};
use crate::window::{MIN_SIZE, SIZE};

/// The file that LibreOffice creates while it has the workbook open.
pub const MARKER: &str = ".~lock.games.xlsx#";

/// Stands in for the launcher. It starts no program, and reports the file's name and number of
/// games.
fn launch(file: &Path) -> Result<String, String> {
    let games = Workbook::at(file).read().unwrap().records().count();
    let name = file.file_name().unwrap().display();
    Ok(format!("Launched {name} with {games}"))
}

pub struct TestWindow {
    pub harness: Harness<'static, Option<App>>,
    worker_thread: JoinHandle<Summary>,
    folder: TempDir,
}

/// The workbook and the summary that remain after a window has closed.
pub struct ClosedWindow {
    pub workbook: Workbook,
    pub summary: Summary,
    _folder: TempDir,
}

impl TestWindow {
    pub fn open(rules: Rules, secret: u32) -> Self {
        Self::with(rules, secret, Help::default())
    }

    /// Opens the window on the workbook `games.xlsx` in a new folder.
    pub fn with(rules: Rules, secret: u32, help: Help) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let show = |ui: &mut egui::Ui, app: &mut Option<App>| {
            if let Some(app) = app {
                app.show(ui);
            }
        };
        let mut harness = Harness::builder()
            .with_size(SIZE)
            .with_max_steps(20)
            .build_ui_state(show, None);
        let workbook = Workbook::at(folder.path().join("games.xlsx"));
        let (worker, worker_thread) = Worker::start(workbook.path(), launch, &harness.ctx);
        let session = Session::new(workbook, Game::with_secret(rules, secret).unwrap(), help);
        *harness.state_mut() = Some(App::new(session, worker, &harness.ctx));
        harness.run();
        Self {
            harness,
            worker_thread,
            folder,
        }
    }

    pub fn shrink(&mut self) -> &mut Self {
        self.harness.set_size(MIN_SIZE.into());
        self.harness.run();
        self
    }

    pub fn app(&mut self) -> &mut App {
        self.harness.state_mut().as_mut().unwrap()
    }

    pub fn wait_until(&mut self, condition: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(30);
        while !condition(self) && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(10));
            self.harness.run();
        }
    }

    pub fn toggle_explain(&mut self) -> &mut Self {
        self.harness.get_by_label("Explain").click();
        self.harness.run();
        self
    }

    /// Returns the rectangle of the last label with exactly this text.
    pub fn rect_of(&self, text: &str) -> Rect {
        self.harness.get_all_by_label(text).last().unwrap().rect()
    }

    /// Returns whether the window has stopped asking to be repainted.
    pub fn is_idle(&mut self) -> bool {
        self.harness.run_steps(10);
        let mut viewports = self.harness.output().viewport_output.values();
        viewports.all(|output| output.repaint_delay.as_secs() > 3600)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn input_box(&self) -> Node<'_> {
        self.harness
            .get_by_role_and_label(Role::TextInput, "Your guess:")
    }

    pub fn press(&mut self, key: Key) -> &mut Self {
        self.harness.key_press(key);
        self.harness.run();
        self
    }

    /// Types each entry into the control that has the focus, and presses Enter after each.
    pub fn enter(&mut self, entries: impl IntoIterator<Item = impl ToString>) -> &mut Self {
        for entry in entries {
            self.harness.event(egui::Event::Text(entry.to_string()));
            self.press(Key::Enter);
        }
        self
    }

    pub fn click(&mut self, label: &str) -> &mut Self {
        self.harness
            .get_by_role_and_label(Role::Button, label)
            .click();
        self.harness.run();
        self
    }

    pub fn has_text(&self, text: &str) -> bool {
        self.harness
            .query_all_by_label_contains(text)
            .next()
            .is_some()
    }

    /// Asserts that some label contains `text`.
    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        assert!(
            self.has_text(text),
            "no {text:?} in {:#?}",
            self.harness.root()
        );
        self
    }

    /// Waits until some label contains `text`, and panics after a timeout. Use this for messages
    /// from the worker thread.
    #[track_caller]
    pub fn eventually_shows(&mut self, text: &str) -> &mut Self {
        self.wait_until(|window| window.has_text(text));
        self.shows(text)
    }

    pub fn is_enabled(&self, label: &str) -> bool {
        !self
            .harness
            .get_by_role_and_label(Role::Button, label)
            .accesskit_node()
            .is_disabled()
    }

    /// Returns the colour that was painted last under the first label with exactly this text.
    pub fn background_of(&self, text: &str) -> Color32 {
        let centre = self
            .harness
            .get_all_by_label(text)
            .next()
            .unwrap()
            .rect()
            .center();
        let fill = |shape: &Shape| match shape {
            Shape::Rect(painted) if painted.rect.contains(centre) && painted.fill.is_opaque() => {
                Some(painted.fill)
            }
            _ => None,
        };
        self.harness
            .output()
            .shapes
            .iter()
            .rev()
            .find_map(|clipped| fill(&clipped.shape))
            .unwrap()
    }

    pub fn close(self) -> ClosedWindow {
        let workbook = Workbook::at(self.path("games.xlsx"));
        drop(self.harness);
        ClosedWindow {
            workbook,
            summary: self.worker_thread.join().unwrap(),
            _folder: self.folder,
        }
    }
}

impl ClosedWindow {
    /// Returns the result of `fact` for each game in the history.
    pub fn games<T>(&mut self, fact: impl Fn(&Game) -> T) -> Vec<T> {
        let snapshot = self.workbook.read().unwrap();
        snapshot
            .records()
            .map(|record| fact(&record.game))
            .collect()
    }
}

impl Drop for ClosedWindow {
    /// Removes any rescue file. A game that could not be saved is written to a file outside the
    /// test's folder.
    fn drop(&mut self) {
        for path in self.summary.errors.iter().filter_map(Error::rescued_to) {
            let _ = fs::remove_file(path);
        }
    }
}
