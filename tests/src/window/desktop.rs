//! A virtual screen with the real program on it, driven by xdotool.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use egui::Pos2;

use crate::support::Sandbox;

/// Whether Xvfb and xdotool are there. With `LEVELSMITH_WINDOW_TESTS` set, they must be.
pub fn is_available() -> bool {
    let is_installed = |program| Command::new(program).arg("-help").output().is_ok();
    let is_available = is_installed("Xvfb") && is_installed("xdotool");
    assert!(
        is_available || std::env::var_os("LEVELSMITH_WINDOW_TESTS").is_none(),
        "Xvfb or xdotool is missing"
    );
    if !is_available {
        crate::support::say_skipped("it needs Xvfb and xdotool");
    }
    is_available
}

#[track_caller]
pub fn wait_until(what: &str, mut is_done: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(90);
    while !is_done() {
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(100));
    }
}

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// A screen of 1280 by 720 that one window fills.
pub struct Desktop {
    _program: Process,
    _server: Process,
    display: String,
    /// Where the server keeps its picture.
    frames: Sandbox,
}

impl Desktop {
    pub fn start(mut program: Command) -> Self {
        let frames = Sandbox::new();
        let mut server = Command::new("Xvfb");
        server.args([
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-noreset",
            "-screen",
            "0",
            "1280x720x24",
            "-fbdir",
        ]);
        let mut server = Process(
            server
                .arg(frames.path(""))
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
        );
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        let display = format!(":{}", number.trim());
        program.env("DISPLAY", &display).env("WINIT_X11_SCALE_FACTOR", "1").stderr(Stdio::null());
        let desktop =
            Self { _program: Process(program.spawn().unwrap()), _server: server, display, frames };
        // No window manager is there to give the window the keyboard.
        let focus = ["search", "--onlyvisible", "--name", ".", "windowfocus", "getwindowfocus"];
        wait_until("the window opens", || !desktop.xdotool(&focus).is_empty());
        desktop
    }

    fn xdotool(&self, arguments: &[&str]) -> String {
        let output =
            Command::new("xdotool").args(arguments).env("DISPLAY", &self.display).output().unwrap();
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }

    pub fn title(&self) -> String {
        self.xdotool(&["search", "--name", ".", "getwindowname"])
    }

    pub fn key(&self, key: &str) {
        self.xdotool(&["key", key]);
    }

    pub fn enter(&self, text: &str) {
        self.xdotool(&["type", text]);
        self.key("Return");
    }

    pub fn hover(&self, pos: Pos2) {
        self.xdotool(&["mousemove", &pos.x.round().to_string(), &pos.y.round().to_string()]);
    }

    pub fn drag(&self, from: Pos2, to: Pos2) {
        self.hover(from);
        self.xdotool(&["mousedown", "1"]);
        self.hover(to);
        self.xdotool(&["mouseup", "1"]);
    }

    /// What is on the screen, from the XWD file that the server draws into.
    pub fn picture(&self) -> image::RgbImage {
        let file = std::fs::read(self.frames.path("Xvfb_screen0")).unwrap();
        let word = |index: usize| u32::from_be_bytes(file[index * 4..][..4].try_into().unwrap());
        let (header, width, height, stride, colours) =
            (word(0), word(4), word(5), word(12), word(19));
        image::RgbImage::from_fn(width, height, |x, y| {
            let pixel = &file[(header + colours * 12 + y * stride + x * 4) as usize..];
            image::Rgb([pixel[2], pixel[1], pixel[0]])
        })
    }
}
