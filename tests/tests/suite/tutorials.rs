//! The eight tutorials: each port against its C original, and two of them in a real window.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use engine::{frame::Difference, image::Image};
use tempfile::TempDir;
use tests::{demo, glcompare};

macro_rules! tutorials {
    ($($name:ident)*) => {$(
        #[test]
        fn $name() {
            assert_port_is_short_and_safe(stringify!($name));
            assert_port_agrees(stringify!($name));
        }
    )*};
}

tutorials!(cube particles quadrics reflection picking text bezier arrays);

fn assert_port_is_short_and_safe(name: &str) {
    let [original, port] = ["main.c", "main.rs"]
        .map(|file| fs::read_to_string(glcompare::example_folder(name).join(file)).unwrap());
    let [original_lines, port_lines] = [&original, &port].map(|text| text.lines().count());
    assert!(10 * port_lines <= 12 * original_lines, "{port_lines} lines for {original_lines}");
    assert!(!port.contains("unsafe"));
}

fn assert_port_agrees(name: &str) {
    let folder = tempfile::tempdir().unwrap();
    let source = glcompare::example_folder(name).join("main.c");
    demo::succeed(Command::new("cc").args(["-fsyntax-only", "-Wextra", "-Werror"]).arg(&source));
    let original = glcompare::compile_c(&source, folder.path());
    let port = glcompare::build_example(name);
    let mut command = glcompare::command(&original, &port, &folder.path().join("report"));
    glcompare::assert_exits(command.args(["--frames", "5"]), 0);
}

/// A process that ends with the test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// A port in a window that fills a private X screen.
struct Desktop {
    program: Running,
    _server: Running,
    display: String,
    folder: TempDir,
}

impl Desktop {
    const SIZE: (u32, u32) = (640, 480);

    fn run(port: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut server = Command::new("Xvfb");
        server
            .args("-displayfd 1 -screen 0 640x480x24 -noreset -nocursor -nolisten tcp".split(' '));
        server.arg("-fbdir").arg(folder.path()).stdout(Stdio::piped());
        let mut server = Running(server.spawn().unwrap());
        let number = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next();
        let display = format!(":{}", number.unwrap().unwrap());
        let program = shell(port).env("DISPLAY", &display).spawn().unwrap();
        Self { program: Running(program), _server: server, display, folder }
    }

    fn xdotool(&self, actions: &str) {
        demo::succeed(
            Command::new("xdotool").env("DISPLAY", &self.display).args(actions.split(' ')),
        );
    }

    /// What the X server shows. Its file ends with the pixels.
    fn screen(&self) -> Image {
        let (width, height) = Self::SIZE;
        let file = fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let pixels = file[file.len() - (4 * width * height) as usize..].chunks_exact(4);
        Image {
            width,
            height,
            rgba: pixels.flat_map(|bgr| [bgr[2], bgr[1], bgr[0], 255]).collect(),
        }
    }

    #[track_caller]
    fn await_screen(&self, is_right: impl Fn(&Image) -> bool) {
        let start = Instant::now();
        while !is_right(&self.screen()) {
            assert!(start.elapsed() < Duration::from_secs(60), "the screen never came right");
            sleep(Duration::from_millis(50));
        }
    }

    /// Waits for the picture on which a headless run with these flags ends.
    #[track_caller]
    fn await_picture_of(&self, port: &str, flags: &str) {
        let file = self.folder.path().join("expected.png");
        let path = glcompare::quoted(&file);
        demo::succeed(&mut shell(&format!("{port} --headless {flags} --screenshot {path}")));
        let expected = Image::open(&file).unwrap();
        self.await_screen(|screen| {
            Difference::between(screen, &expected).share() <= Difference::SHARE_TOLERANCE
        });
    }
}

fn shell(line: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", &format!("exec {line}")]).env_remove("WAYLAND_DISPLAY");
    command
}

#[test]
fn a_click_in_a_real_window_picks_a_shape() {
    let is_gold = |screen: &Image, x: usize, y: usize| {
        let pixel = &screen.rgba[4 * (640 * y + x)..];
        pixel[0] > 150 && pixel[2] < 100
    };
    let port = glcompare::build_example("picking");
    let mut desktop = Desktop::run(&port);
    desktop.await_picture_of(&port, "--frames 2");
    assert!(!is_gold(&desktop.screen(), 140, 100));

    desktop.xdotool("mousemove 140 100 click 1");
    desktop.await_screen(|screen| is_gold(screen, 140, 100) && is_gold(screen, 320, 240));
    desktop.xdotool("key c");
    desktop.await_picture_of(&port, "--frames 1");
    desktop.xdotool("key Escape");
    assert!(desktop.program.0.wait().unwrap().success());
}

#[test]
fn a_single_buffered_window_shows_what_is_flushed() {
    let port = glcompare::build_example("bezier");
    let desktop = Desktop::run(&port);
    desktop.await_picture_of(&port, "");
    desktop.xdotool("mousemove 300 200 key plus plus");
    desktop.await_picture_of(&port, "--input +,+");

    let unturned = desktop.screen();
    desktop.xdotool("mousedown 1 mousemove 400 200");
    desktop.await_screen(|screen| Difference::between(screen, &unturned).share() > 0.1);
    desktop.xdotool("mousemove 300 200 mouseup 1");
    desktop.await_picture_of(&port, "--input +,+");
}
