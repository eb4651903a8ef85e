use compat_gl::private::Command::*;
use compat_gl::private::{
    self, Command, Elements, Event, Layout, LibraryCall, Parameters, PixelStore, Pixels, Value,
};
use compat_gl::{
    GL_ARRAY_BUFFER, GL_COMPILE, GL_EXP, GL_FLOAT, GL_FOG, GL_FOG_COLOR, GL_FOG_END, GL_FOG_MODE,
    GL_PIXEL_MAP_R_TO_R, GL_RENDER, GL_RGB, GL_SAMPLES_PASSED, GL_SHORT, GL_TEXTURE_1D,
    GL_TEXTURE0, GL_TEXTURE1, GL_UNSIGNED_BYTE,
};

use super::*;

use crate::recorded::{EndOfFrame, Step, Steps, frames, steps};

/// Compares two programs, whose last frame ends after these steps.
fn diff(original: &Steps, port: &Steps) -> CallDiff {
    let mut diff = CallDiff::default();
    frames(original).zip(frames(port)).for_each(|(old, new)| diff.compare(&old, &new).unwrap());
    diff
}

#[track_caller]
fn assert_agreement(a: &Steps, b: &Steps, is_expected: bool, case: &str) {
    assert_eq!([diff(a, b), diff(b, a)].map(|it| it.hunks.is_empty()), [is_expected; 2], "{case}");
}

/// Checks cases of the form `[A] == [B]` and `[A] != [B]`, both ways round.
macro_rules! check {
    ($([$($a:expr),*] $relation:tt [$($b:expr),*];)*) => {$(
        let case = stringify!([$($a),*] $relation [$($b),*]);
        assert_agreement(&steps![$($a),*], &steps![$($b),*], stringify!($relation) == "==", case);
    )*};
}

fn floats(values: &[f32]) -> Parameters {
    Parameters::new(values)
}

fn integers(values: &[u32]) -> Parameters {
    Parameters::new(values)
}

fn perspective(arguments: [f64; 4]) -> Event<'static> {
    let arguments = arguments.map(Value::from).into();
    Event::Library(LibraryCall { name: "gluPerspective".into(), arguments })
}

fn element(arrays: &[&[f32]]) -> Event<'static> {
    let sizes = arrays.iter().map(|numbers| (0, numbers.len() as u8));
    Event::Elements(Elements { arrays: sizes.collect(), numbers: arrays.concat() })
}

#[test]
fn sizes_and_types_are_spellings() {
    let (most, mode) = (i32::MAX as u32, GL_EXP as f32);
    check! {
        [glVertex3fv([1., 2., 3.])] == [glVertex3d(1., 2., 3.)];
        [glVertex2i(1, 2)] == [glVertex4f(1., 2., 0., 1.)];
        [glVertex2f(1., 2.)] != [glVertex3f(1., 2., 1.)];
        [glVertex3f(1., 2., 3.)] != [glNormal3f(1., 2., 3.)];
        [glColor3ub(255, 0, 0)] == [glColor4f(1., 0., 0., 1.)];
        [glColor3ub(1, 0, 0)] != [glColor3f(1., 0., 0.)];
        [glColor3i(1, 0, 0)] != [glColor3f(1., 0., 0.)];
        [glColor3ub(254, 0, 0)] != [glColor3ub(255, 0, 0)];
        [glColor3f(1., 0., 0.)] != [glColor4f(1., 0., 0., 0.)];
        [glNormal3b(0, -128, 127)] == [glNormal3f(0., -1., 1.)];
        [glNormal3s(0, 0, 1)] != [glNormal3f(0., 0., 1.)];
        [glRotated(30., 0., 1., 0.)] == [glRotatef(30., 0., 1., 0.)];
        [glRectiv([0, 1], [2, 3])] == [glRectf(0., 1., 2., 3.)];
        [glEvalCoord1f(1.)] != [glEvalCoord2f(1., 0.)];
        [glFogf(GL_FOG_MODE, floats(&[mode]))] == [glFogiv(GL_FOG_MODE, integers(&[GL_EXP]))];
        [glFogi(GL_FOG_END, integers(&[5]))] == [glFogf(GL_FOG_END, floats(&[5.]))];
        [glFogiv(GL_FOG_COLOR, integers(&[1; 4]))] != [glFogfv(GL_FOG_COLOR, floats(&[1.; 4]))];
        [glFogiv(GL_FOG_COLOR, integers(&[most; 4]))] == [glFogfv(GL_FOG_COLOR, floats(&[1.; 4]))];
        [glMultiTexCoord2f(GL_TEXTURE0, 1., 2.)] == [glTexCoord3f(1., 2., 0.)];
        [glMultiTexCoord2f(GL_TEXTURE1, 1., 2.)] != [glTexCoord2f(1., 2.)];
        [glMultiTexCoord2f(GL_TEXTURE1, 1., 2.)] == [glMultiTexCoord4iv(GL_TEXTURE1, [1, 2, 0, 1])];
        [glPixelMapuiv(GL_PIXEL_MAP_R_TO_R, 1, vec![1].into())]
            != [glPixelMapfv(GL_PIXEL_MAP_R_TO_R, 1, vec![1.].into())];
    }
}

#[test]
fn an_extension_s_name_is_a_spelling() {
    let command = glActiveTexture(GL_TEXTURE1);
    let alias = Event::Call(private::Call { command, suffix: "ARB".into(), result: None });
    check! { [alias] == [glActiveTexture(GL_TEXTURE1)]; }
}

#[test]
fn formats_and_strides_are_spellings() {
    let image = |format: u32, texel: u8| {
        let layout = Layout::new(PixelStore::TIGHT, &[4], GL_RGB, GL_UNSIGNED_BYTE);
        let pixels = Pixels { layout, bytes: vec![texel; 12].into() };
        glTexImage1D(GL_TEXTURE_1D, 0, format as i32, 4, 0, GL_RGB, GL_UNSIGNED_BYTE, pixels.into())
    };
    check! {
        [image(3, 10)] == [image(GL_RGB, 10)];
        [image(4, 10)] != [image(GL_RGB, 10)];
        [image(3, 10)] != [image(3, 11)];
        [glVertexPointer(3, GL_FLOAT, 0)] == [glVertexPointer(3, GL_FLOAT, 12)];
        [glVertexPointer(3, GL_FLOAT, 0)] != [glVertexPointer(3, GL_FLOAT, 16)];
        [glNormalPointer(GL_SHORT, 0)] == [glNormalPointer(GL_SHORT, 6)];
    }
}

#[test]
fn rounding_is_no_difference() {
    let third = f64::from(4.0_f32 / 3.0);
    check! {
        [glRotatef(0.70000005, 0., 1., 0.)] == [glRotated(0.7, 0., 1., 0.)];
        [glRotatef(0.7, 0., 1., 0.)] != [glRotatef(0.701, 0., 1., 0.)];
        [glVertex2f(100., -0.0000087)] == [glVertex2d(100., 0.)];
        [glVertex2f(100., 0.01)] != [glVertex2f(100., 0.)];
        [glVertex2f(f32::NAN, -0.)] == [glVertex2f(f32::NAN, 0.)];
        [glVertex2f(f32::NAN, 0.)] != [glVertex2f(0., 0.)];
        [glVertex2f(f32::INFINITY, 0.)] != [glVertex2f(1., 0.)];
        [glScalef(123456790., 1., 1.)] == [glScaled(123456789., 1., 1.)];
        [perspective([45., third, 1., 9.])] == [perspective([45., 4. / 3., 1., 9.])];
        [perspective([45., 1., 0.01, 1e5])] != [perspective([45., 1., 0.02, 1e5])];
        [glStencilMask(u32::MAX)] != [glStencilMask(u32::MAX - 1)];
        [element(&[&[1., 2.], &[0.1]])] == [element(&[&[1., 2.], &[0.10000001]])];
        [element(&[&[1., 2.], &[3.]])] != [element(&[&[1.], &[2., 3.]])];
    }
}

#[test]
fn queries_and_waits_are_left_out() {
    let hits = |count: i32| {
        let (command, result) = (glRenderMode(GL_RENDER), Some(count.into()));
        Event::Call(private::Call { command, suffix: "".into(), result })
    };
    check! {
        [glGetError(), glIsEnabled(GL_FOG), glFlush(), glFinish()] == [];
        [hits(1)] == [hits(2)];
        [glEnable(GL_FOG)] != [];
        [glEnable(GL_FOG), glEnd()] != [glEnd(), glEnable(GL_FOG)];
    }
}

#[test]
fn objects_go_by_first_use() {
    let texture = |name| glBindTexture(GL_TEXTURE_1D, name);
    let delete = |name| glDeleteTextures(1, vec![name].into());
    let buffer = |name| glBindBuffer(GL_ARRAY_BUFFER, name);
    let query = |name| glBeginQuery(GL_SAMPLES_PASSED, name);
    let list = |name| glNewList(name, GL_COMPILE);
    check! {
        [glGenTextures(1, vec![1].into()), texture(1)] == [texture(13)];
        [texture(0)] != [texture(1)];
        [buffer(1), buffer(2)] == [buffer(8), buffer(3)];
        [query(1), query(1)] != [query(1), query(2)];
        [glGenLists(1), list(4), glCallList(4)] == [list(1), glCallList(1)];
        [list(1), list(2), glCallList(1)] != [list(1), list(2), glCallList(2)];
        [glCallList(1), glDeleteLists(1, 9), glCallList(1)]
            == [glCallList(5), glDeleteLists(5, 1), glCallList(6)];
        [texture(1), delete(1)] != [texture(1), delete(2)];
        [delete(0)] == [];
    }
}

#[test]
fn a_list_base_goes_by_the_lists_that_it_reaches() {
    let font = |(first, below): (u32, u32)| {
        let lists =
            [1].into_iter().chain(first..first + 96).map(|name| glNewList(name, GL_COMPILE));
        let bases = [first.wrapping_sub(below), 0].map(glListBase);
        lists.chain(bases).map(Step::record).collect()
    };
    for (a, b) in
        [((2, 32), (1000, 32)), ((2, 0), (1000, 0)), ((2, 32), (1000, 31)), ((2, 32), (2, 0))]
    {
        assert_agreement(&font(a), &font(b), a.1 == b.1, &format!("{a:?} and {b:?}"));
    }
}

#[test]
fn a_difference_comes_with_its_frame_place_and_context() {
    let changed = diff(
        &steps![EndOfFrame, glPushMatrix(), glPointSize(1.), glEnd()],
        &steps![EndOfFrame, glPushMatrix(), (glPointSize(2.), 7), glEnd()],
    );
    assert_eq!(changed.summary(), "The calls first differ in frame 2, at m.rs:7.");
    let rows = changed.hunks[0].iter().map(|row| format!("{}{}", row.change.sign(), row.text));
    assert_eq!(
        rows.collect::<String>(),
        " SwapBuffers() glPushMatrix()-glPointSize(1)+glPointSize(2) glEnd() SwapBuffers()"
    );

    let missing = diff(
        &steps![glPushMatrix(), glPopMatrix(), glEnd()],
        &steps![(glPushMatrix(), 6), (glEnd(), 7)],
    );
    assert_eq!(missing.summary(), "The calls first differ in frame 1, after m.rs:6.");
}

fn long_frame(step: impl Fn(u32) -> Command<'static>) -> Steps {
    (0..2 * WINDOW as u32).map(|i| step(i).record()).collect()
}

#[test]
fn the_end_of_the_window_is_no_difference() {
    let mut longer = long_frame(glStencilMask);
    longer.insert(0, glEnd().record());
    let hunks = diff(&long_frame(glStencilMask), &longer).hunks;
    assert_eq!(hunks.iter().flatten().filter(|row| row.change != Change::Same).count(), 1);
}

#[test]
fn unrelated_captures_give_a_short_diff() {
    let hunks = diff(&long_frame(|_| glEnd()), &long_frame(|_| glPopMatrix())).hunks;
    assert_eq!(hunks.iter().flatten().count(), 2 * (MAX_ROWS_IN_RUN + 1));
}
