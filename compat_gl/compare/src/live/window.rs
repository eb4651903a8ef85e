//! The window on the user's display.

use std::collections::HashMap;
use std::iter;

use anyhow::{Context, Result, ensure};
use engine::{Size, image::Image};
use glam::IVec2;
use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    self as x, AtomEnum, ConnectionExt as _, EventMask, KeyButMask, Keycode, PropMode,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use super::recorder::Recorder;
use crate::input::Keymap;
use crate::judge::Both;

/// Between the two pictures, in pixels.
const GAP: u32 = 4;
const DEPTH: u8 = 24;
const GREY: u32 = 0x60_6060;

pub struct Screen {
    connection: RustConnection,
    root: x::Window,
}

pub struct Window {
    connection: RustConnection,
    id: x::Window,
    pen: x::Gcontext,
    keymap: Keymap,
    /// The name under which each key went down.
    keys: HashMap<Keycode, String>,
    pane: Size,
    /// The pane that a drag began in, which its positions keep to.
    dragged_pane: i32,
    title: String,
    pub is_closed: bool,
}

impl Screen {
    pub fn connect() -> Result<Self> {
        let (connection, screen) =
            RustConnection::connect(None).context("--live needs an X display")?;
        let screen = &connection.setup().roots[screen];
        ensure!(screen.root_depth == DEPTH, "--live needs a display with {DEPTH} bits of colour");
        Ok(Self { root: screen.root, connection })
    }

    pub fn open(self, [old, new]: Both<Size>) -> Result<Window> {
        let Self { connection, root } = self;
        let pane = Size::new(old.width.max(new.width), old.height.max(new.height));
        let (id, pen) = (connection.generate_id()?, connection.generate_id()?);
        let keys = EventMask::KEY_PRESS | EventMask::KEY_RELEASE | EventMask::FOCUS_CHANGE;
        let mouse = EventMask::BUTTON_PRESS | EventMask::BUTTON_RELEASE | EventMask::POINTER_MOTION;
        let look = x::CreateWindowAux::new()
            .background_pixel(GREY)
            .event_mask(keys | mouse | EventMask::STRUCTURE_NOTIFY);
        let (width, height) = ((2 * pane.width + GAP).try_into()?, pane.height.try_into()?);
        connection.create_window(
            DEPTH,
            id,
            root,
            0,
            0,
            width,
            height,
            0,
            x::WindowClass::INPUT_OUTPUT,
            0,
            &look,
        )?;
        let atom =
            |name: &str| anyhow::Ok(connection.intern_atom(false, name.as_bytes())?.reply()?.atom);
        connection.change_property32(
            PropMode::REPLACE,
            id,
            atom("WM_PROTOCOLS")?,
            AtomEnum::ATOM,
            &[atom("WM_DELETE_WINDOW")?],
        )?;
        connection.create_gc(pen, id, &x::CreateGCAux::new())?;
        connection.map_window(id)?;
        let (keymap, keys, title) = (Keymap::read(&connection)?, HashMap::new(), String::new());
        Ok(Window {
            connection,
            id,
            pen,
            keymap,
            keys,
            pane,
            dragged_pane: 0,
            title,
            is_closed: false,
        })
    }
}

impl Window {
    pub fn show(&mut self, pictures: Both<Option<&Image>>, title: &str) -> Result<()> {
        for (side, picture) in
            (0..).zip(pictures).filter_map(|(side, picture)| Some((side, picture?)))
        {
            let bgrx = picture
                .rgba
                .as_chunks()
                .0
                .iter()
                .map(|&[red, green, blue, _]| [blue, green, red, 0]);
            let (bgrx, row) = (Vec::from_iter(bgrx), picture.width as usize);
            let rows_at_once =
                (self.connection.maximum_request_bytes() / (4 * row)).saturating_sub(1).max(1);
            for (top, strip) in (0..).step_by(rows_at_once).zip(bgrx.chunks(row * rows_at_once)) {
                let (left, height) =
                    ((side * (self.pane.width + GAP)) as i16, (strip.len() / row) as u16);
                let format = x::ImageFormat::Z_PIXMAP;
                self.connection.put_image(
                    format,
                    self.id,
                    self.pen,
                    row as u16,
                    height,
                    left,
                    top,
                    0,
                    DEPTH,
                    strip.as_flattened(),
                )?;
            }
        }
        if self.title != title {
            self.title = title.into();
            self.connection.change_property8(
                PropMode::REPLACE,
                self.id,
                AtomEnum::WM_NAME,
                AtomEnum::STRING,
                title.as_bytes(),
            )?;
        }
        Ok(self.connection.sync()?)
    }

    /// Tells whether the window is still open.
    pub fn take_events(&mut self, recorder: &mut Recorder) -> Result<bool> {
        let events = iter::from_fn(|| self.connection.poll_for_event().transpose());
        let mut events = events.collect::<Result<Vec<_>, _>>()?.into_iter().peekable();
        while let Some(event) = events.next() {
            match event {
                Event::KeyPress(key) => {
                    let sym = self.keymap.sym(key.detail, key.state.contains(KeyButMask::SHIFT));
                    // In a chord, this sign joins the keys.
                    let name = sym.and_then(|sym| sym.name()).map(|name| name.replace('&', "7"));
                    if let Some(name) = self.keys.get(&key.detail).cloned().or(name) {
                        self.keys.insert(key.detail, name.clone());
                        recorder.switch(name, true);
                    }
                }
                // X repeats a key as a release and a press at one time.
                Event::KeyRelease(up) if matches!(events.peek(), Some(Event::KeyPress(it)) if (it.detail, it.time) == (up.detail, up.time)) =>
                    {}
                Event::KeyRelease(key) => self
                    .keys
                    .remove(&key.detail)
                    .into_iter()
                    .for_each(|name| recorder.switch(name, false)),
                Event::ButtonPress(it) | Event::ButtonRelease(it) => {
                    let is_down = matches!(event, Event::ButtonPress(_));
                    match it.detail {
                        button @ 1..=3 => recorder.switch(format!("Button{button}"), is_down),
                        notch @ (4 | 5) if is_down => {
                            recorder.turn_wheel(if notch == 4 { 1 } else { -1 })
                        }
                        _ => {}
                    }
                }
                Event::MotionNotify(motion) => {
                    let (across, step) =
                        (i32::from(motion.event_x), (self.pane.width + GAP) as i32);
                    if !motion
                        .state
                        .intersects(KeyButMask::BUTTON1 | KeyButMask::BUTTON2 | KeyButMask::BUTTON3)
                    {
                        self.dragged_pane = (across / step).clamp(0, 1);
                    }
                    recorder.point_at(IVec2::new(
                        across - self.dragged_pane * step,
                        motion.event_y.into(),
                    ));
                }
                Event::FocusOut(_) => {
                    self.keys.clear();
                    recorder.release_all();
                }
                Event::ConfigureNotify(shape) => {
                    let side = |pixels: u32| pixels.clamp(1, engine::script::MAX_SIDE);
                    let pane = Size::new(
                        side(u32::from(shape.width).saturating_sub(GAP) / 2),
                        side(shape.height.into()),
                    );
                    if std::mem::replace(&mut self.pane, pane) != pane {
                        recorder.resize(pane);
                    }
                }
                Event::ClientMessage(_) | Event::DestroyNotify(_) => self.is_closed = true,
                _ => {}
            }
        }
        Ok(!self.is_closed)
    }
}
