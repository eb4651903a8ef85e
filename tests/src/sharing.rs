//! Contexts that share their objects, on one thread or on several.

use compat_gl::{Context, Mode, ShareGroup};
use engine::Size;

use crate::offscreen::{DriverContext, loader};

const SIZE: Size = Size::new(32, 32);

/// Makes contexts of one path that have their lists, textures and buffers in common.
pub struct Group {
    mode: Mode,
    objects: ShareGroup,
    root: DriverContext,
}

// SAFETY: other threads only name the root context to EGL, which locks its own objects.
unsafe impl Sync for Group {}

impl Group {
    /// A group without members. It leaves this thread without a context.
    pub fn new(mode: Mode) -> Self {
        Context::clear_current();
        Self { mode, objects: ShareGroup::default(), root: DriverContext::new(mode, SIZE, None) }
    }

    /// A new context of 32x32 pixels, which is current on this thread.
    pub fn join(&self) -> Member {
        compat_gl::flush();
        let driver = DriverContext::new(self.mode, SIZE, Some(&self.root));
        // SAFETY: the driver's context is current and shares the group's objects. A member switches
        // and ends the two together.
        let context = unsafe { Context::in_group(self.mode, &self.objects, loader) };
        let context = Some(context.unwrap_or_else(|error| panic!("{error}")));
        driver.attach();
        Member { context, driver }
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        Context::clear_current();
    }
}

/// A context of a [`Group`]. Dropping it leaves this thread without a context.
pub struct Member {
    context: Option<Context>,
    driver: DriverContext,
}

impl Member {
    /// Directs this thread's commands here.
    pub fn make_current(&self) {
        compat_gl::flush();
        self.driver.make_current();
        // SAFETY: as in `Group::join`.
        self.context.iter().for_each(|context| unsafe { context.make_current() });
    }
}

impl Drop for Member {
    fn drop(&mut self) {
        self.make_current();
        self.context = None;
    }
}
