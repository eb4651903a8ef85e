//! The page that a program runs in. `web/page/host.js` has the other side.

use wasm_bindgen::prelude::*;
use web_sys::WebGl2RenderingContext;

#[wasm_bindgen(js_namespace = compatGlHost)]
extern "C" {
    /// A file of the program's own, or one that the user has chosen.
    #[wasm_bindgen(js_name = readFile)]
    pub fn read_file(path: &str) -> Option<Vec<u8>>;

    /// The program's name, and the page's query as flags.
    #[wasm_bindgen(js_name = commandLine)]
    pub fn command_line() -> Vec<String>;

    /// The canvas's context. Unless its size `is_fixed`, the canvas follows the browser's window.
    #[wasm_bindgen(js_name = openCanvas)]
    pub fn open_canvas(
        width: u32,
        height: u32,
        is_fixed: bool,
        has_samples: bool,
    ) -> Option<WebGl2RenderingContext>;

    pub fn width() -> u32;

    pub fn height() -> u32;

    #[wasm_bindgen(js_name = setTitle)]
    pub fn set_title(title: &str);

    #[wasm_bindgen(js_name = fillScreen)]
    pub fn fill_screen(fills: bool);

    /// Milliseconds, which include a sleep that is still owed.
    pub fn now() -> f64;

    /// Puts the next turn off.
    pub fn sleep(milliseconds: f64);

    /// Puts the next turn off until there is news, or for at most so long.
    pub fn wait(milliseconds: f64);

    /// Puts the next turn off until the next frame is due.
    pub fn swap();

    /// Takes turns until one returns true. It throws, which leaves the caller's stack standing.
    pub fn drive(turn: &ScopedClosure<dyn FnMut() -> bool>);

    pub fn print(line: &str);

    /// Shows the message, and takes no more turns.
    pub fn fail(message: &str);

    /// Ends the program at once, by throwing.
    pub fn exit();

    #[wasm_bindgen(js_name = nextEvent)]
    pub fn next_event() -> Option<Event>;
}

#[wasm_bindgen]
extern "C" {
    pub type Event;

    #[wasm_bindgen(method, getter)]
    pub fn kind(this: &Event) -> String;

    /// SDL's name of a key, or the text that was typed.
    #[wasm_bindgen(method, getter)]
    pub fn text(this: &Event) -> String;

    /// A button as the browser counts them, the wheel's notches, or 1 for a key that repeats.
    #[wasm_bindgen(method, getter)]
    pub fn number(this: &Event) -> i32;

    #[wasm_bindgen(method, getter)]
    pub fn x(this: &Event) -> i32;

    #[wasm_bindgen(method, getter)]
    pub fn y(this: &Event) -> i32;
}
