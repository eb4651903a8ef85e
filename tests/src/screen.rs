//! A private X screen, on which tests drive real windows.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use engine::{Size, image::Image};
use tempfile::TempDir;

use crate::demo;

/// A process that ends with the test.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// An Xvfb.
pub struct Screen {
    /// The value for `DISPLAY`.
    pub display: String,
    size: Size,
    _server: Running,
    folder: TempDir,
}

impl Screen {
    /// Starts one.
    pub fn new(size: Size) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut server = Command::new("Xvfb");
        server.args(
            format!("-displayfd 1 -screen 0 {size}x24 -noreset -nocursor -nolisten tcp").split(' '),
        );
        server.arg("-fbdir").arg(folder.path()).stdout(Stdio::piped());
        let mut server = Running(server.spawn().unwrap());
        let number = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next();
        Self { display: format!(":{}", number.unwrap().unwrap()), size, _server: server, folder }
    }

    /// Runs `xdotool` with these words.
    pub fn xdotool(&self, actions: &str) {
        let mut xdotool = Command::new("xdotool");
        xdotool.env("DISPLAY", &self.display).args(actions.split(' '));
        // A search fails if a window goes away meanwhile.
        if !(actions.starts_with("search") && xdotool.output().unwrap().status.success()) {
            demo::succeed(&mut xdotool);
        }
    }

    /// What the server shows. Its file ends with the pixels.
    pub fn picture(&self) -> Image {
        let Size { width, height } = self.size;
        let file = fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let pixels = file[file.len() - (4 * width * height) as usize..].chunks_exact(4);
        Image {
            width,
            height,
            rgba: pixels.flat_map(|bgr| [bgr[2], bgr[1], bgr[0], 255]).collect(),
        }
    }

    /// Waits until the picture is right.
    #[track_caller]
    pub fn await_picture(&self, is_right: impl Fn(&Image) -> bool) {
        let start = Instant::now();
        while !is_right(&self.picture()) {
            assert!(start.elapsed() < Duration::from_secs(60), "the screen never came right");
            sleep(Duration::from_millis(50));
        }
    }
}
