//! Calls that can be both replayed and printed, and the dice that choose their arguments.

use compat_gl::*;

/// Calls that are never recorded, and whose effect or error a list would therefore overtake.
const AT_ONCE: [&str; 7] = [
    "glDelete",
    "glPixelStore",
    "glBufferSub",
    "glVertexPointer(5",
    "glColorPointer(3",
    "glRenderMode",
    "glGet",
];

/// A few calls that only make sense together.
#[derive(Default)]
pub struct Step(pub Vec<(String, Box<dyn Fn()>)>);

impl Step {
    pub fn run(&self) {
        self.0.iter().for_each(|(_, call)| call());
        // Mesa's colour material lags behind the colour until that is asked for.
        glGetFloatv(GL_CURRENT_COLOR, &mut [0.0; 4]);
    }

    /// Whether putting off its effect until a list is called changes nothing.
    pub fn is_listable(&self) -> bool {
        !self.0.iter().any(|(text, _)| AT_ONCE.iter().any(|name| text.starts_with(name)))
    }

    pub fn text(&self) -> String {
        self.0.iter().map(|(text, _)| format!("{text} ")).collect::<String>() + "\n"
    }

    pub fn then(mut self, next: Self) -> Self {
        self.0.extend(next.0);
        self
    }
}

impl FromIterator<Step> for Step {
    fn from_iter<I: IntoIterator<Item = Step>>(steps: I) -> Self {
        steps.into_iter().fold(Self::default(), Self::then)
    }
}

/// A step of one call, whose arguments are worked out now. Write `&` before one that is a slice.
macro_rules! call {
    ($function:ident($($arguments:tt)*)) => { call!(@ $function [] $($arguments)*) };
    (@ $function:ident [$($name:ident => $use:expr,)*]) => {{
        let arguments: &[String] = &[$(format!("{:x?}", $name)),*];
        let text = format!("{}({:.48})", stringify!($function), arguments.join(", "));
        $crate::random::call::Step(vec![(text, Box::new(move || _ = $function($($use),*)))])
    }};
    (@ $function:ident [$($done:tt)*] & $next:expr $(, $($rest:tt)*)?) => {{
        let value = $next;
        call!(@ $function [$($done)* value => &value,] $($($rest)*)?)
    }};
    (@ $function:ident [$($done:tt)*] $next:expr $(, $($rest:tt)*)?) => {{
        let value = $next;
        call!(@ $function [$($done)* value => value,] $($($rest)*)?)
    }};
}
pub(crate) use call;

pub struct Dice(pub fastrand::Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    pub fn one_in(&mut self, count: u32) -> bool {
        self.0.u32(..count) == 0
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.usize(..choices.len())]
    }

    /// One of the constants or, now and then, one that no command takes.
    pub fn constant(&mut self, choices: &[GLenum]) -> GLenum {
        if self.one_in(25) { 0x7777 } else { self.pick(choices) }
    }

    pub fn number(&mut self, low: f32, high: f32) -> f32 {
        ((low + (high - low) * self.0.f32()) * 1000.0).round() / 1000.0
    }

    /// A number in the range or, now and then, a negative one.
    pub fn size(&mut self, low: f32, high: f32) -> f32 {
        if self.one_in(15) { -1.0 } else { self.number(low, high) }
    }

    pub fn numbers<const N: usize>(&mut self, low: f32, high: f32) -> [f32; N] {
        std::array::from_fn(|_| self.number(low, high))
    }

    pub fn color(&mut self) -> [f32; 4] {
        self.numbers(0.1, 1.0)
    }

    pub fn face(&mut self) -> GLenum {
        self.constant(&[GL_FRONT, GL_BACK, GL_FRONT_AND_BACK])
    }

    pub fn bytes(&mut self, len: usize) -> Vec<u8> {
        (0..len).map(|_| self.0.u8(..)).collect()
    }
}
