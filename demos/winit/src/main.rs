//! compat_gl without SDL2: a winit window and a glutin context, in which a legacy teapot and ring
//! share one depth buffer with a disc that a modern shader draws through glow.
//!
//! `cargo run -p winit_example`

mod scene;

use std::error::Error;
use std::ffi::CString;

use compat_gl::{Context, Mode};
use glutin::config::ConfigTemplateBuilder;
use glutin::context::{
    ContextApi, ContextAttributesBuilder, GlProfile, PossiblyCurrentContext, Version,
};
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{Surface, WindowSurface};
use glutin_winit::{DisplayBuilder, GlWindow};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::raw_window_handle::HasWindowHandle;
use winit::window::{Window, WindowId};

use scene::Scene;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let mut app = App(None);
    EventLoop::new()?.run_app(&mut app)?;
    app.0.transpose().map(drop)
}

struct App(Option<Result<View>>);

/// Dropped in this order, since each needs the next.
struct View {
    scene: Scene,
    _legacy: Context,
    context: PossiblyCurrentContext,
    surface: Surface<WindowSurface>,
    window: Window,
}

impl View {
    fn open(events: &ActiveEventLoop) -> Result<Self> {
        let attributes = Window::default_attributes().with_title("compat_gl and glow");
        let template = ConfigTemplateBuilder::new().with_depth_size(24);
        let (window, config) = DisplayBuilder::new()
            .with_window_attributes(Some(attributes))
            .build(events, template, |mut configs| configs.next().expect("a pixel format"))?;
        let (window, display) = (window.ok_or("no window was made")?, config.display());
        let request = ContextAttributesBuilder::new()
            .with_context_api(ContextApi::OpenGl(Some(Version::new(3, 3))))
            .with_profile(GlProfile::Core)
            .build(Some(window.window_handle()?.as_raw()));
        let area = window.build_surface_attributes(Default::default())?;
        let loader = |name: &str| display.get_proc_address(&CString::new(name).unwrap_or_default());

        // SAFETY: the window outlives its surface and context, which stays current from here on.
        unsafe {
            let surface = display.create_window_surface(&config, &area)?;
            let context = display.create_context(&config, &request)?.make_current(&surface)?;
            let _legacy = Context::new(Mode::Core, loader)?;
            let scene = Scene::new(glow::Context::from_loader_function(loader))?;
            Ok(Self { scene, _legacy, context, surface, window })
        }
    }

    fn redraw(&self) -> Result<()> {
        self.scene.draw(self.window.inner_size().into());
        compat_gl::end_frame();
        self.surface.swap_buffers(&self.context)?;
        self.window.request_redraw();
        Ok(())
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.0.get_or_insert_with(|| View::open(events)).is_err() {
            events.exit();
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(Ok(view)) = &self.0 else { return };
        match event {
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::Resized(_) => view.window.resize_surface(&view.surface, &view.context),
            WindowEvent::RedrawRequested => {
                if let Err(error) = view.redraw() {
                    self.0 = Some(Err(error));
                    events.exit();
                }
            }
            _ => {}
        }
    }
}
